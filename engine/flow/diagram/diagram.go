// Package diagram draws a flow as Mermaid or DOT text.
package diagram

import (
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/picture"
)

// Options says how much to draw.
type Options struct {
	// Depth is how many levels of flows are drawn state by state; 0 is all.
	Depth int
	// History, when given, marks the way that a run took and where it is.
	History []Step
	// Conditions adds each transition's event and conditions as they are written.
	Conditions bool
}

// Step is one step of a run.
type Step struct {
	Event engine.Event
	Moves []engine.Move
}

// Mermaid draws a program's flow as a Mermaid flowchart.
func Mermaid(program *flow.Program, options Options) string {
	return picture.Mermaid(program, options.internal())
}

// DOT draws a program's flow for Graphviz.
func DOT(program *flow.Program, options Options) string {
	return picture.DOT(program, options.internal())
}

func (o Options) internal() picture.Options {
	history := make([]picture.Step, len(o.History))
	for i, step := range o.History {
		history[i] = picture.Step(step)
	}
	return picture.Options{Depth: o.Depth, History: history, Conditions: o.Conditions}
}
