package hosts

import (
	"strings"
	"testing"

	"github.com/flowgate/flowgate/internal/shell"
)

func TestEachHostsShellIsKnown(t *testing.T) {
	// A case is the system, the host, the tool, and any variable that is set.
	for want, cases := range map[shell.Dialect][]string{
		shell.POSIX: {"linux codex Bash", "darwin gemini run_shell_command", "windows claude Bash", "windows copilot bash", "windows qwen run_shell_command MSYSTEM=MINGW64"},
		shell.PowerShell: {
			"linux claude PowerShell", "windows claude PowerShell", "windows copilot powershell", "windows copilot Bash", "windows codex Bash",
			"windows gemini run_shell_command", "windows cursor Shell", `windows qwen run_shell_command ComSpec=C:\PowerShell.exe`,
		},
		shell.Cmd: {"windows qwen run_shell_command"},
	} {
		for _, c := range cases {
			words := strings.Fields(c)
			name, value, _ := strings.Cut(words[len(words)-1], "=")
			if got := dialectOn(words[0], words[1], words[2], func(asked string) string { return map[string]string{name: value}[asked] }); got != want {
				t.Errorf("%s: got %q, want %q", c, got, want)
			}
		}
	}
}
