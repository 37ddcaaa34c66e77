package setup

import (
	"fmt"
	"path/filepath"
)

var _ = supply("copilot", copilotTarget)

func copilotTarget() target {
	return target{
		programs: []string{"copilot"}, marks: []string{".github/copilot-instructions.md", ".github/copilot", ".github/agents", ".github/hooks/flowgate.json"},
		entry: func(r registration) string {
			return fmt.Sprintf(`{"type":"command","bash":%q,"powershell":%q,%s}`, r.posix(), r.powerShell(), r.timeout)
		},
		namesEvent: true, flat: true, skipsUntrusted: true, climbs: true, borrows: true,
		agents: ".github/agents/", renderAgent: copilotAgent,
		commands: ".github/skills/flowgate-", renderCommand: skillCommand,
		userFolder:    inHome(".copilot", "COPILOT_HOME"),
		trust:         "start it here and trust the folder. It asks before the agent first runs flowgate.",
		checkSwitches: checkCopilotSwitches,
	}
}

func checkCopilotSwitches(c *hostCheck) {
	files := []string{
		filepath.Join(c.root, c.host.File), filepath.Join(c.root, ".github/copilot/settings.local.json"), filepath.Join(c.root, ".github/copilot/settings.json"),
		filepath.Join(copilotTarget().userFolder(), "settings.json"),
	}
	if file, value := firstSetting(files, "disableAllHooks"); value == "true" {
		c.switchedOff(file, "disableAllHooks")
	}
}
