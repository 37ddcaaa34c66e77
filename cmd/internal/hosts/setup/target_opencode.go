package setup

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed opencode.js
var opencodePlugin string

var _ = supply("opencode", opencodeTarget)

func opencodeTarget() target {
	return target{
		programs: []string{"opencode"}, marks: []string{".opencode", "opencode.json", "opencode.jsonc"},
		module: func(args []string) string {
			return strings.Replace(opencodePlugin, `"flowgate hook opencode"`, strconv.Quote("flowgate "+strings.Join(args, " ")), 1)
		},
		climbs: true,
		// No permits: it asks for no command unless the person has told it to.
		agents: ".opencode/agents/", renderAgent: opencodeAgent,
		commands: ".opencode/commands/flowgate-", renderCommand: opencodeCommand,
		userFolder: func() string {
			home, _ := os.UserHomeDir()
			return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "opencode")
		},
		trust: "start it anew in this project. `opencode run` cannot be held at a stop, and only says what is unfinished.",
		checkSwitches: func(c *hostCheck) {
			for _, variable := range []string{"OPENCODE_PURE", "OPENCODE_DISABLE_PROJECT_CONFIG"} {
				if on, _ := strconv.ParseBool(os.Getenv(variable)); on {
					c.report(Error, "the project's plugins are switched off by "+variable, "unset that variable")
				}
			}
		},
	}
}

// opencodeAgent denies what the source's tools leave out. To allow the rest would override the person's own permissions.
func opencodeAgent(a agent) (name, content string) {
	more, denied := "mode: subagent\n", ""
	if a.MaxTurns > 0 {
		more += "steps: " + strconv.Itoa(a.MaxTurns) + "\n"
	}
	has := strings.Split(strings.ReplaceAll(a.Tools, " ", ""), ",")
	for _, tools := range [][]string{{"edit", "Write", "Edit"}, {"bash", "Bash"}, {"webfetch", "WebFetch"}, {"websearch", "WebSearch"}} {
		if a.Tools != "" && !slices.ContainsFunc(tools[1:], func(tool string) bool { return slices.Contains(has, tool) }) {
			denied += "  " + tools[0] + ": deny\n"
		}
	}
	if denied != "" {
		more += "permission:\n" + denied
	}
	return a.Name + ".md", a.markdown(more)
}

func opencodeCommand(c slashCommand) (name, content string) {
	return c.name + ".md", fmt.Sprintf("---\ndescription: %q\n---\n\n%s", c.description, c.prompt)
}
