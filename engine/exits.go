package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
	"github.com/flowgate/flowgate/engine/world"
)

// Exit is one way out of where a run is.
type Exit struct {
	// Event is the event's name, or "always".
	Event string `json:"event"`
	// To is empty for a fired event that acts without moving.
	To string `json:"to"`
	// Open is nil where only running a command could tell.
	Open *bool `json:"open"`
	// Why says what keeps the way shut, or which command would have to run.
	Why string `json:"why"`
	// How says in words what raises the event.
	How string `json:"how"`

	unmet eval.Explanation
	// decides is set on the way that the event would take, open or not.
	decides bool
}

const alwaysEvent = "always"

// shadowed begins the reason of a way that is shut only by its place in a list.
const shadowed = "the transition at "

// Fired reports whether a command sends the exit's event.
func (e Exit) Fired() bool { return e.Event != alwaysEvent && isFired(e.Event) }

// Exits lists the ways out of a run's state, and tries the conditions of each.
// It takes no action.
func Exits(program *flow.Program, run Run, w world.World) []Exit {
	if run.Over() {
		return []Exit{}
	}
	exits := newStep(program, run, Event{}, w).exits(func(string) bool { return true })
	if run.Status == Paused {
		for i := range exits {
			exits[i].Open, exits[i].Why = new(false), lines("the run is paused", exits[i].Why)
		}
	}
	return exits
}

// way is a transition that leads somewhere, or that a command can set off.
type way struct {
	flow.Transition
	level level
	event string
}

// transitions lists every transition of the run's levels in the order of travel.
func (s *step) transitions() []way {
	var ways []way
	for _, level := range s.levels() {
		for _, handler := range append(slices.Clip(level.On), flow.Handler{Transitions: level.Always}) {
			for _, transition := range handler.Transitions {
				ways = append(ways, way{Transition: transition, level: level, event: handler.Event})
			}
		}
	}
	return ways
}

func (w way) isExit() bool { return w.To != "" || isFired(w.event) }

// precedence is how far an event gets, given the transitions tried so far.
type precedence struct {
	// takenAt is the level whose transition has the event; ended says that no
	// level further out will see it.
	takenAt *flow.Level
	ended   bool
	why     eval.Explanation
	unsure  string
}

func (s *step) exits(wanted func(event string) bool) []Exit {
	exits := []Exit{}
	byEvent := map[string]*precedence{}
	for _, way := range s.transitions() {
		if !wanted(way.event) || strings.HasPrefix(way.event, flow.FlowPrefix) && way.level.depth == s.innermost() {
			continue
		}
		earlier := byEvent[way.event]
		if earlier == nil {
			earlier = &precedence{}
			byEvent[way.event] = earlier
		}
		undecided := !earlier.ended
		unmet, unsure := s.try(way, earlier)
		if !way.isExit() {
			continue
		}
		exit := Exit{Event: cmp.Or(way.event, alwaysEvent), To: way.To, How: s.how(way.event), Why: unmet.String(), unmet: unmet}
		exit.decides = undecided && earlier.ended
		if open := exit.Why == ""; !open || unsure == "" {
			exit.Open = &open
		} else {
			exit.Why = unsure
		}
		exits = append(exits, exit)
	}
	return exits
}

// try says what shuts a way, and what cannot be known without a command.
func (s *step) try(way way, earlier *precedence) (unmet eval.Explanation, unsure string) {
	if strings.HasPrefix(way.event, flow.FlowPrefix) {
		return eval.Explanation{Facts: []string{"the nested flow has not ended"}}, ""
	}
	if earlier.ended || earlier.takenAt == way.level.Level {
		return earlier.why, ""
	}
	if s.raised.Name != way.event {
		s.setRaised(flow.EventValue{Name: way.event})
	}
	if unmet, unsure = s.tryCondition(way.level.depth, way.If); len(unmet.Facts) > 0 {
		return unmet, ""
	}
	certain := unsure == ""
	for _, condition := range way.Require {
		var doubt string
		if unmet, doubt = s.tryCondition(way.level.depth, condition); len(unmet.Facts) > 0 {
			break
		}
		unsure = cmp.Or(unsure, doubt)
	}
	unsure = cmp.Or(earlier.unsure, unsure)
	if !certain {
		earlier.unsure = unsure
		return unmet, unsure
	}
	earlier.takenAt, earlier.ended = way.level.Level, way.To != "" || len(unmet.Facts) > 0
	if earlier.why = unmet; len(unmet.Facts) == 0 {
		earlier.why.Facts = []string{fmt.Sprintf(shadowed+"%s comes first", way.Pos)}
	}
	return unmet, unsure
}

func (s *step) tryCondition(depth int, condition flow.Text) (unmet eval.Explanation, unsure string) {
	if condition.Text == "" {
		return unmet, ""
	}
	env := s.scopeAt(depth).env
	switch held, err := env.Holds(condition.Text); {
	case awaitsCommand(err):
		return unmet, "needs a command to run: " + condition.Text
	case err != nil:
		return eval.Explanation{Facts: []string{fmt.Sprintf("%s: cannot evaluate %s: %v", condition.Pos, condition.Text, err)}}, ""
	case !held:
		return env.Explain(condition.Text, false), ""
	}
	return unmet, ""
}
