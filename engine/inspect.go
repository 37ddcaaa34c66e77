package engine

import (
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
// frame holds only a key.
func ReadVars(stored map[string]any, w world.World) (map[string]any, error) {
	return (&evaluator{world: w}).withSets(stored)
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
