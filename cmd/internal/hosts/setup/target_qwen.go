package setup

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
)

var _ = supply("qwen", qwenTarget)

func qwenTarget() target {
	return target{
		programs: []string{"qwen"}, marks: []string{".qwen", "QWEN.md"},
		entry: func(r registration) string {
			return fmt.Sprintf(`{"hooks":[{"name":"flowgate","type":"command","command":%q,%s}]}`, r.anyShell(), r.timeout)
		},
		takesComments: true, takesBOM: true, skipsUntrusted: true,
		permit: "run_shell_command(flowgate %s *)", permitsAt: []string{"permissions", "allow"},
		agents: ".qwen/agents/", renderAgent: qwenAgent,
		commands: ".qwen/commands/flowgate/", renderCommand: qwenCommand,
		userFolder:    inHome(".qwen", "QWEN_HOME"),
		trust:         "start it in this folder, not below it, and trust the folder if it asks.",
		checkSwitches: checkQwenSwitches,
	}
}

func checkQwenSwitches(c *hostCheck) {
	if file, value := firstSetting(c.settingsFiles(".qwen/settings.json"), "disableAllHooks"); value == "true" {
		c.switchedOff(file, "disableAllHooks")
	}
	isGuarded := func(hook hosts.Hook) bool { return strings.Contains(hook.Command, guard) }
	if runtime.GOOS == "windows" && os.Getenv("MSYSTEM") == "" && slices.ContainsFunc(c.hooks, isGuarded) {
		c.report(Error, "outside Git Bash, Qwen Code runs hooks in cmd.exe, which cannot run these",
			"start it from Git Bash, or shorten each command to what follows `exec`")
	}
}

func qwenAgent(a agent) (name, content string) {
	more := a.toolsAs(map[string]string{
		"Read": "read_file", "Glob": "glob", "Grep": "grep_search", "Write": "write_file", "Edit": "edit",
		"Bash": "run_shell_command", "WebFetch": "web_fetch", "WebSearch": "web_search",
	})
	if a.MaxTurns > 0 {
		more += "maxTurns: " + strconv.Itoa(a.MaxTurns) + "\n"
	}
	// The prompt is a template, in which a ${NAME} that Qwen Code does not know is an error.
	a.prompt = strings.ReplaceAll(a.prompt, "${", `$\{`)
	return a.Name + ".md", a.markdown(more)
}

func qwenCommand(c slashCommand) (name, content string) {
	return c.name + ".md", fmt.Sprintf("---\ndescription: %q\n---\n\n%s", c.description, strings.ReplaceAll(c.prompt, "$ARGUMENTS", "{{args}}"))
}
