package engine

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
	"github.com/flowgate/flowgate/engine/world"
)

// whatIsUnmet says what keeps a blocking state from ending by a stop or by
// itself.
func (s *step) whatIsUnmet() string {
	probe := newStep(s.program, s.run, Event{}, s.world)
	if s.entered != notEntered {
		// The new state's commands are for the next stop to run.
		probe.world = withoutCommands{s.world}
	}
	var unmet eval.Explanation
	exits := probe.exits(func(event string) bool { return event == flow.Stop || event == "" })
	// Where a stop has a `require` to meet, the `if`s of the others are beside the point.
	decided := slices.ContainsFunc(exits, func(exit Exit) bool { return exit.Event == flow.Stop && exit.decides && exit.Why != "" })
	for _, exit := range exits {
		if !strings.HasPrefix(exit.Why, shadowed) && (exit.Event != flow.Stop || exit.decides || !decided) {
			unmet.Add(exit.unmet)
		}
	}
	return unmet.String()
}

// whyNotTaken explains a fired event for which no `if` held.
func (s *step) whyNotTaken(event string) string {
	var unmet eval.Explanation
	for _, way := range s.transitions() {
		if way.event == event {
			reason, _ := s.tryCondition(way.level.depth, way.If)
			unmet.Add(reason)
		}
	}
	return unmet.String()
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
