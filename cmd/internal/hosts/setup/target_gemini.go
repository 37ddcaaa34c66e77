package setup

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

var _ = supply("gemini", geminiTarget)

func geminiTarget() target {
	return target{
		programs: []string{"gemini"}, marks: []string{".gemini", "GEMINI.md"},
		entry: func(r registration) string {
			// It signs each message with the hook's name, or else the whole command.
			return fmt.Sprintf(`{"hooks":[{"name":"flowgate","type":"command","command":%q,%s}]}`, r.anyShell(), r.timeout)
		},
		takesComments: true,
		// No permits: once tools.allowed names a shell command, Gemini denies all others.
		agents: ".gemini/agents/", renderAgent: geminiAgent,
		commands: ".gemini/commands/flowgate/", renderCommand: tomlCommand,
		userFolder: func() string {
			home, _ := os.UserHomeDir()
			return filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini")
		},
		trust:         "start it in this folder, not below it; trust the folder and enable the new agents. It asks before the agent first runs flowgate.",
		checkSwitches: checkGeminiSwitches,
	}
}

func checkGeminiSwitches(c *hostCheck) {
	files := c.settingsFiles(".gemini/settings.json")
	if file, value := firstSetting(files, "hooksConfig", "enabled"); value == "false" {
		c.switchedOff(file, "hooksConfig.enabled")
	}
	for _, file := range files {
		if _, value := firstSetting([]string{file}, "hooksConfig", "disabled"); strings.Contains(value, `"flowgate"`) || c.host.IsHookCommand(value) {
			c.switchedOff(file, "hooksConfig.disabled")
		}
	}
}
