package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// Exit is one way out of where a run is.
type Exit struct {
	// Event is the event's name, or "always".
	Event string `json:"event"`
	// To is empty for a fired event that acts without moving.
	To string `json:"to"`
	// Open is nil where only running a command, or checking the standing rules, could tell.
	Open *bool `json:"open"`
	// Why says what keeps the way shut, or which command would have to run.
	Why string `json:"why"`
	// How says in words what raises the event.
	How string `json:"how"`
	// Label is the transition's own, and Guard names the guard that keeps it shut.
	Label string `json:"label,omitempty"`
	Guard string `json:"guard,omitempty"`

	unmet eval.Explanation
	// worded is set where the expressions are not the reader's own, or a label stands for them.
	worded bool
	// decides is set on the way that the event would take, open or not.
	decides bool
	// shadowed is set on one that is shut only because an earlier one is open.
	shadowed bool
}

const alwaysEvent = "always"

// Fired reports whether a command sends the exit's event.
func (e Exit) Fired() bool { return e.Event != alwaysEvent && isFired(e.Event) }

// WhyInWords is Why without the expressions of a built-in flow, or those for
// which a label speaks. Guards' messages and what the functions know stay.
func (e Exit) WhyInWords() string {
	switch {
	case !e.worded:
		return e.Why
	case e.Open == nil:
		return "needs a command to run"
	}
	return strings.TrimRight(strings.Replace(e.Why, e.unmet.String(), e.unmet.InWords().String(), 1), "\n")
}

// Exits lists the ways out of a run's state, and tries the conditions of each.
// It takes no action.
func Exits(program *flow.Program, run Run, w world.World) []Exit {
	if run.Over() {
		return []Exit{}
	}
	found := exits{newEvaluator(program, run, Event{}, w)}.list(func(string) bool { return true })
	for i, exit := range found {
		// Standing rules are checked by the session's watch, which is not asked here.
		if run.Turn.Owing && exit.Event == flow.Stop && exit.Open != nil && *exit.Open {
			found[i].Open, found[i].Why, found[i].worded = nil, "the rules refused the last stop, and the next is checked against them again", false
		}
	}
	if run.Status == Paused {
		for i := range found {
			found[i].Open, found[i].Why = new(false), text.Lines("the run is paused", found[i].Why)
		}
	}
	return found
}

// way is a transition that leads somewhere, or that a command can set off.
type way struct {
	flow.Transition
	level level
	event string
}

// ways lists every transition of the run's levels in the order of travel.
func (e *evaluator) ways() []way {
	var ways []way
	for _, level := range e.levels() {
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
	// open is set if that transition would go through, and else why says what shuts it.
	open   bool
	why    eval.Explanation
	unsure string
}

func (p *precedence) hides(way way) bool { return p.ended || p.takenAt == way.level.Level }

// exits tries the ways out of a state, without taking any.
type exits struct{ *evaluator }

func (x exits) list(wanted func(event string) bool) []Exit {
	found := []Exit{}
	byEvent := map[string]*precedence{}
	for _, way := range x.ways() {
		if !wanted(way.event) || strings.HasPrefix(way.event, flow.FlowPrefix) && way.level.depth == x.innermost() {
			continue
		}
		earlier := byEvent[way.event]
		if earlier == nil {
			earlier = &precedence{}
			byEvent[way.event] = earlier
		}
		undecided, shadowed := !earlier.ended, earlier.open && earlier.hides(way)
		unmet, unsure := x.try(way, earlier)
		if !way.isExit() {
			continue
		}
		exit := Exit{Event: cmp.Or(way.event, alwaysEvent), To: way.To, How: x.how(way.event), Why: unmet.String(), unmet: unmet}
		exit.Label, exit.Guard, exit.worded = way.Label, unmet.Guard, way.Label != "" || isBuiltIn(way.Pos)
		exit.decides, exit.shadowed = undecided && earlier.ended, shadowed
		if open := exit.Why == ""; !open || unsure == "" {
			exit.Open = &open
		} else {
			exit.Why = unsure
		}
		found = append(found, exit)
	}
	return found
}

// try says what shuts a way, and what cannot be known without a command.
func (x exits) try(way way, earlier *precedence) (unmet eval.Explanation, unsure string) {
	if strings.HasPrefix(way.event, flow.FlowPrefix) {
		return eval.Explanation{Facts: []string{"the nested flow has not ended"}}, ""
	}
	if earlier.hides(way) {
		return earlier.why, ""
	}
	if x.raised.Name != way.event {
		x.setRaised(flow.EventValue{Name: way.event})
	}
	if unmet, unsure = x.tryCondition(way.level.depth, way.If); len(unmet.Facts) > 0 {
		return unmet, ""
	}
	certain := unsure == ""
	for _, condition := range way.Require {
		var doubt string
		if unmet, doubt = x.tryCondition(way.level.depth, condition); len(unmet.Facts) > 0 {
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
	if earlier.why, earlier.open = unmet, len(unmet.Facts) == 0; earlier.open {
		earlier.why.Facts = []string{fmt.Sprintf("the transition at %s comes first", way.Pos)}
		if way.Label != "" {
			earlier.why.Facts[0] = fmt.Sprintf("the case %q comes first", way.Label)
		} else if isBuiltIn(way.Pos) {
			earlier.why.Facts[0] = "another case comes first"
		}
	}
	return unmet, unsure
}

func (x exits) tryCondition(depth int, condition flow.Text) (unmet eval.Explanation, unsure string) {
	if condition.Text == "" {
		return unmet, ""
	}
	env := x.scopeAt(depth).env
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
