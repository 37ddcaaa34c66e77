package cli

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/shell"
)

// rehearse finds a plain `flowgate fire` or `start` in a shell line that is about
// to run, for the runner to rehearse. One with a flag or a path could reach
// beyond the session's own project, which the host has not allowed yet.
func (a *app) rehearse(event engine.Event, outcome engine.Outcome) {
	if event.Name != flow.BeforeTool || !strings.Contains(event.Command, "flowgate") || a.runner.DryRun || outcome.Decision == engine.Refuse {
		return
	}
	line := shell.Dialect(event.Shell).Parse(event.Command, nil)
	at := slices.IndexFunc(line.Calls, func(call shell.Call) bool { return call.Matches("flowgate fire") || call.Matches("flowgate start") })
	if at < 0 || len(line.Calls[at].Words) < 3 || slices.ContainsFunc(line.Calls[at].Words, isFlag) {
		return
	}
	words := line.Calls[at].Words
	data, err := assignments(slices.DeleteFunc(slices.Clone(words[3:]), func(word string) bool { return !isAssignment(word) }))
	if err != nil || flow.IsPath(words[2]) || words[1] == "fire" && checkFired(words[2]) != nil {
		return
	}
	command := engine.Event{Name: words[2], Data: data}
	if words[1] == "start" {
		command.Name, command.Text = engine.RunStart, words[2]
	}
	alone := len(line.Writes) == 0 && !slices.ContainsFunc(line.Calls[:at], func(call shell.Call) bool { return call.Effect() != shell.NoEffect })
	a.runner.Rehearse(command, alone)
}
