// Package replay plays the logs of past sessions through the engine, to show
// what today's rules and flow would have refused. It runs nothing and changes nothing.
package replay

import (
	"errors"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/sessionlog"
)

// Setup is what the sessions are played through.
type Setup struct {
	// Flow is the default flow and Rules the standing rules. Either may be nil.
	Flow, Rules *flow.Program
	// Files are the project's, and Folders the names of its folder.
	Files   runner.ProjectFiles
	Folders []string
	// Examples is how many to keep for each gate.
	Examples int

	// PromptCommand reads a prompt that is a flowgate command, and ShellCommand
	// the arguments of one in the agent's shell. A command that only prints is
	// the zero Event, and a start has the flow's name as its Text.
	PromptCommand func(prompt engine.Event) (command engine.Event, ok bool)
	ShellCommand  func(args []string) engine.Event
	// Load gives the flow that such a command starts, or nil.
	Load func(name string) *flow.Program
	// Progress is told now and then how much of the logs has been read.
	Progress func(read, total int64)
}

// Check fails for a flow that cannot start by itself, which would seem to refuse nothing.
func (setup *Setup) Check() error {
	if setup.Flow == nil {
		return nil
	}
	_, outcome := engine.Step(setup.Flow, engine.Run{}, defaultStart(), newProject(locate("", setup.Folders), &today{ProjectFiles: setup.Files}))
	if outcome.Decision == engine.Invalid {
		return errors.New(strings.TrimPrefix(outcome.Reason, "flowgate: ") + "\nA default flow takes its params from `params` in .flowgate/config.yaml.")
	}
	return nil
}

// Play plays each session by itself, from no run.
func (setup *Setup) Play(sessions []sessionlog.Session) Report {
	var total int64
	for _, logs := range sessions {
		total += logs.Size
		for _, log := range logs.Subagents {
			total += log.Size
		}
	}
	var reader sessionlog.Reader
	files, counts := &today{ProjectFiles: setup.Files}, newTally(setup.Examples)
	for _, logs := range sessions {
		s := &session{tally: counts, refused: map[string]bool{}, working: map[string]bool{}, allowed: map[consent]bool{}}
		s.gates = gates{setup: setup, project: newProject(locate(logs.Dir, setup.Folders), files)}
		for event, err := range reader.Session(logs) {
			if err != nil {
				counts.report.Skipped = append(counts.report.Skipped, sessionlog.Skipped{Path: logs.Path, Why: err.Error()})
				continue
			}
			s.play(event)
			setup.Progress(reader.Bytes, total)
		}
		if s.recorded.Kind != "" {
			counts.report.Sessions++
		}
	}
	return counts.finish(&reader)
}
