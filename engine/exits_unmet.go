package engine

import (
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// whyBlocked says what keeps a blocking state from ending by a stop or by itself.
// The commands of a state that has just been entered are for the next stop to run.
func (x exits) whyBlocked(justEntered bool) *Refusal {
	w := x.world
	if justEntered {
		w = withoutCommands{w}
	}
	probe := x.probe(w)
	defer probe.forget()
	found := exits{probe}.list(func(event string) bool { return event == flow.Stop || event == "" })
	// Where a stop has a `require` to meet, the `if`s of the others are beside the point.
	decided := slices.ContainsFunc(found, func(exit Exit) bool { return exit.Event == flow.Stop && exit.decides && exit.Why != "" })
	var unmet eval.Explanation
	for _, exit := range found {
		switch {
		case exit.shadowed, exit.Event == flow.Stop && !exit.decides && decided:
		case exit.Label != "" && !exit.decides:
			// The label stands for the `if` among the ways out.
			unmet.Add(exit.unmet.InWords())
		default:
			unmet.Add(exit.unmet)
		}
	}
	return explained(byState, unmet)
}

// whyNotTaken explains a fired event for which no `if` held.
func (x exits) whyNotTaken(event string) *Refusal {
	var unmet eval.Explanation
	for _, way := range x.ways() {
		if way.event == event {
			reason, _ := x.tryCondition(way.level.depth, way.If)
			if way.Label != "" {
				if reason = reason.InWords(); len(reason.Facts) == 0 {
					reason.Facts = []string{"It is for when " + way.Label + "."}
				}
			}
			unmet.Add(reason)
		}
	}
	return explained(byNoTransition, unmet)
}

func explained(kind RefusalKind, why eval.Explanation) *Refusal {
	const mostValues, mostBytes = 5, 300
	refusal := &Refusal{Kind: kind, Guard: why.Guard, Detail: why.String()}
	for _, value := range why.Values[:min(len(why.Values), mostValues)] {
		refusal.Values = append(refusal.Values, text.Line(value, mostBytes))
	}
	return refusal
}

// withoutCommands is a World in which no command has a result.
type withoutCommands struct{ world.World }

func (withoutCommands) Command(string, []string) (world.CommandResult, error) {
	return world.CommandResult{}, world.ErrNotRun
}

func (withoutCommands) Tests(string, []string) (world.TestResult, error) {
	return world.TestResult{}, world.ErrNotRun
}

func (withoutCommands) TestsWith(world.Command, []string) (world.TestResult, error) {
	return world.TestResult{}, world.ErrNotRun
}

func (withoutCommands) TestsAgain([]string) (world.TestResult, error) {
	return world.TestResult{}, world.ErrNotRun
}

func (withoutCommands) TakeBaseline([]string, []string) error { return world.ErrNotRun }
