package setup

var _ = supply("claude", claudeTarget)

func claudeTarget() target {
	return target{
		programs: []string{"claude"}, marks: []string{".claude", "CLAUDE.md"},
		entry: groupedEntry, takesBOM: true,
		permit: "Bash(flowgate %s:*)", permitsAt: []string{"permissions", "allow"},
		agents: ".claude/agents/", renderAgent: claudeAgent, memory: ".claude/agent-memory/",
		commands: ".claude/commands/flowgate/", renderCommand: markdownCommand,
		userFolder: inHome(".claude", "CLAUDE_CONFIG_DIR"),
		trust:      "start it in this folder, not below it, and trust the folder.",
		checkSwitches: func(c *hostCheck) {
			if file, value := firstSetting(c.settingsFiles(".claude/settings.local.json", ".claude/settings.json"), "disableAllHooks"); value == "true" {
				c.switchedOff(file, "disableAllHooks")
			}
		},
	}
}
