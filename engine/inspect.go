package engine

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
)

// Eval evaluates an expression as the run's innermost flow would.
func Eval(program *flow.Program, run Run, w world.World, expression string) (any, error) {
	s := newStep(program, run, Event{}, w)
	return s.scopeAt(s.innermost()).env.Value(expression)
}

// Artifacts returns the globs for the process's own files, of every flow under way.
func Artifacts(program *flow.Program, run Run, w world.World) []string {
	if len(run.Frames) == 0 {
		return nil
	}
	s := newStep(program, run, Event{}, w)
	return s.scopeAt(s.innermost()).Artifacts()
}
