package hosts

import (
	"runtime"
	"strings"

	"github.com/flowgate/flowgate/internal/shell"
)

// dialect is the language of the call's shell line.
func (c *Call) dialect() shell.Dialect {
	return dialectOn(runtime.GOOS, c.host.Name, c.Event.Tool, c.getenv)
}

// dialectOn goes by the system where a tool's name does not tell. Codex, for
// one, calls its tool Bash although PowerShell runs the line.
func dialectOn(system, host, tool string, getenv func(string) string) shell.Dialect {
	switch {
	case strings.EqualFold(tool, "powershell"):
		return shell.PowerShell
	case system != "windows", host == "claude", host == "copilot" && tool == "bash":
		return shell.POSIX
	case host != "qwen":
		return shell.PowerShell
	}
	// Qwen Code keeps to Git Bash when it was started there, and else takes the system's shell.
	switch systemShell := strings.ToLower(getenv("ComSpec")); {
	case getenv("MSYSTEM") != "":
		return shell.POSIX
	case strings.HasSuffix(systemShell, "powershell.exe"), strings.HasSuffix(systemShell, "pwsh.exe"):
		return shell.PowerShell
	}
	return shell.Cmd
}
