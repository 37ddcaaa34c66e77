package setup

import "fmt"

var _ = supply("cursor", cursorTarget)

func cursorTarget() target {
	return target{
		programs: []string{"cursor", "cursor-agent"}, marks: []string{".cursor", ".cursorrules"},
		entry: func(r registration) string {
			if r.event == "stop" || r.event == "subagentStop" {
				r.timeout += `,"loop_limit":null` // flowgate keeps its own count.
			}
			return fmt.Sprintf(`{"command":%q,%s}`, r.anyShell(), r.timeout)
		},
		// It is not known how strictly Cursor reads its settings, so doctor accepts any of these.
		flat: true, takesComments: true, takesBOM: true, borrows: true,
		agents: ".cursor/agents/", renderAgent: cursorAgent,
		commands: ".cursor/skills/flowgate-", renderCommand: skillCommand,
		userFolder: inHome(".cursor", ""),
		trust:      "open this folder and trust the workspace.",
	}
}
