package engine

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
)

// Eval evaluates an expression as the run's innermost flow would.
func Eval(program *flow.Program, run Run, w world.World, expression string) (any, error) {
	e := newEvaluator(program, run, Event{}, w)
	return e.scopeAt(e.innermost()).env.Value(expression)
}

// Artifacts returns the globs for the process's own files, of every flow under way.
func Artifacts(program *flow.Program, run Run, w world.World) []string {
	if len(run.Frames) == 0 {
		return nil
	}
	e := newEvaluator(program, run, Event{}, w)
	return e.scopeAt(e.innermost()).Artifacts()
}

// ReadVars returns a frame's vars as expressions see them. For a large set the
// frame holds only a key. That stays in place of a module's set which an ended run has shed.
func ReadVars(stored map[string]any, w world.World) (map[string]any, error) {
	vars := stored
	for name, read := range (&evaluator{world: w}).unreadSets(stored) {
		switch items, err := read(); {
		case err == nil:
			vars = with(vars, name, items)
		case !strings.Contains(name, ".") || !errors.Is(err, fs.ErrNotExist):
			return nil, err
		}
	}
	return vars, nil
}

// Instructions returns what the run's states ask for now, outermost first.
func Instructions(program *flow.Program, run Run, w world.World) string {
	return newStep(newEvaluator(program, run, Event{}, w)).words.instructions(0)
}

// Progress returns what the run's flows say of how far the project has come.
// For a run that has not begun it asks the outermost, with its default params.
func Progress(program *flow.Program, run Run, w world.World) string {
	s := newStep(newEvaluator(program, run, Event{}, w))
	if len(run.Frames) == 0 && (program.Flow(program.Root).Progress.Text == "" || s.moving.push(program.Root, nil, nil) != nil) {
		return ""
	}
	return s.words.progressReport()
}

// Protect judges a tool call of a session that has no run, while another
// session has one: it may not run the person's commands or touch the state.
func Protect(event Event, w world.World) Outcome {
	s := newStep(newEvaluator(nil, Run{}, event, w))
	rules := policy{s.evaluator, readToolCall(&s.event, w)}
	refusal := rules.overreach()
	if refusal == nil {
		refusal = rules.erasing()
	}
	var outcome Outcome
	s.words.describe(refusal, &outcome)
	return outcome
}
