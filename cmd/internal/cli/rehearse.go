package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/shell"
)

// rehearse keeps the suite out of the agent's shell, whose sandbox may make tests
// fail that pass elsewhere. The hook before a `flowgate fire` or `start` plays the
// command as a dry run that does run the suite, and the real one finds the result.
func (a *app) rehearse(event engine.Event, outcome engine.Outcome) {
	if !strings.Contains(event.Command, "flowgate") || a.runner.DryRun || outcome.Decision == engine.Refuse {
		return
	}
	line := shell.Parse(event.Command, nil)
	at := slices.IndexFunc(line.Calls, func(call shell.Call) bool { return call.Matches("flowgate fire") || call.Matches("flowgate start") })
	if at < 0 {
		return
	}
	if a.runner.ExpectCommand(event.Name == flow.BeforeTool); event.Name != flow.BeforeTool {
		return
	}
	rehearsal := *a.runner
	rehearsal.DryRun, rehearsal.Rehearse = true, true
	(&app{stdin: strings.NewReader(""), stdout: io.Discard, stderr: io.Discard, runner: &rehearsal}).run(line.Calls[at].Words[1:])
}
