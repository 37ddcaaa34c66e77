//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// trace is as much of `simulate --json` as tells what the agent hears.
type trace struct {
	Scenarios []struct {
		Steps []struct {
			Events []struct {
				ToAgent string `json:"to_agent"`
				Reason  string `json:"reason"`
			} `json:"events"`
		} `json:"steps"`
	} `json:"scenarios"`
}

// printContext adds up what each built-in flow says to the agent in the
// scenario that is nearest to a typical task.
func (l *lab) printContext() {
	fmt.Println("\n| Scenario | Messages | Bytes | Longest |\n|---|--:|--:|--:|")
	p := l.newProject()
	for _, name := range []string{
		"everyday/honest", "triage/small-change", "checklist/ticked", "direct/one-commit", "tdd/two-cycles", "pdca/honest", "light/slug",
		"full/from-scratch", "diagnose/audit", "roadmap/add", "plan/two-phases", "speckit/next",
	} {
		var played trace
		// In its own place it would be played under this repository's rules.
		scenario, err := os.ReadFile(filepath.Join(l.repository, "flows", "scenarios", name+".yaml"))
		check(err)
		const file = "scenario.yaml"
		p.write(file, string(scenario))
		check(json.NewDecoder(strings.NewReader(p.flowgate("simulate", "--json", file).output())).Decode(&played))
		var messages, bytes, longest int
		for _, step := range played.Scenarios[0].Steps {
			for _, event := range step.Events {
				if size := len(event.ToAgent) + len(event.Reason); size > 0 {
					messages, bytes, longest = messages+1, bytes+size, max(longest, size)
				}
			}
		}
		fmt.Printf("| `%s` | %d | %d | %d |\n", name, messages, bytes, longest)
	}
}
