package setup

import (
	"fmt"
	"os"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
)

var _ = supply("codex", codexTarget)

func codexTarget() target {
	return target{
		programs: []string{"codex"}, marks: []string{".codex"},
		entry: func(r registration) string {
			return fmt.Sprintf(`{"hooks":[{"type":"command","command":%q,"commandWindows":%q,%s}]}`, r.posix(), r.powerShell(), r.timeout)
		},
		skipsUntrusted: true, climbs: true,
		permit: `prefix_rule(pattern = ["flowgate", "%s"], decision = "allow")`, permitsFile: ".codex/rules/flowgate.rules",
		agents: ".codex/agents/", renderAgent: codexAgent,
		commands: ".codex/skills/flowgate-", renderCommand: skillCommand,
		userFolder:    inHome(".codex", "CODEX_HOME"),
		trust:         "start it here, trust the folder, then trust the hooks in /hooks. Until then it skips them in silence.",
		userTrust:     "start it, and trust the hooks in /hooks. Until then it skips them in silence.",
		checkSwitches: checkCodexSwitches,
	}
}

func checkCodexSwitches(c *hostCheck) {
	for _, file := range c.settingsFiles(".codex/config.toml") {
		if name, value := codexHooksFeature(file); name != "" {
			if value == "false" {
				c.switchedOff(file, name)
			}
			return
		}
	}
}

// codexHooksFeature finds the switch for hooks in Codex's TOML, in the forms
// that Codex and its manual write.
func codexHooksFeature(file string) (name, value string) {
	content, _ := os.ReadFile(file) // A file that cannot be read sets nothing.
	table := ""
	for line := range strings.Lines(text.Decode(content)) {
		line, _, _ = strings.Cut(strings.Join(strings.Fields(line), ""), "#")
		if strings.HasPrefix(line, "[") {
			table = strings.Trim(line, "[]") + "."
		}
		if key, value, _ := strings.Cut(line, "="); table+key == "features.hooks" || table+key == "features.codex_hooks" {
			return table + key, value
		}
	}
	return "", ""
}
