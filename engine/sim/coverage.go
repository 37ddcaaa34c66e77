package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/text"
)

// Coverage says how much of one flow some scenarios reach.
type Coverage struct {
	Flow        string `json:"flow"`
	States      Tally  `json:"states"`
	Transitions Tally  `json:"transitions"`
	// Guards count as reached once they were false: a guard that always held
	// could be deleted without failing a scenario.
	Guards Tally `json:"guards"`
}

// Tally counts the states, the transitions or the named guards of a flow.
type Tally struct {
	Total   int   `json:"total"`
	Reached int   `json:"reached"`
	Missed  []Gap `json:"missed"`
}

// Gap is a state, a transition or a guard that no scenario reaches.
type Gap struct {
	Pos  flow.Pos `json:"pos"`
	What string   `json:"what"`
}

func (t *Tally) count(reached bool, gap Gap) {
	if t.Total++; reached {
		t.Reached++
	} else {
		t.Missed = append(t.Missed, gap)
	}
}

// Cover gives the coverage of each flow that one of the results began with.
// What a flow does while nested in another counts for it.
func Cover(results []Result) []Coverage {
	seen := reached{
		entered: map[namePlace]bool{}, taken: map[transitionPlace]bool{}, checked: map[flow.Pos]bool{}, failed: map[guardPlace]bool{},
	}
	var roots []*flow.Flow
	for _, result := range results {
		root := result.program.Flow(result.Flow)
		if root.Name != flow.RulesName && !slices.ContainsFunc(roots, func(f *flow.Flow) bool { return idOf(f) == idOf(root) }) {
			roots = append(roots, root)
		}
		for _, played := range result.Steps {
			for _, exchange := range played.Events {
				seen.add(result.program, exchange.Outcome)
			}
		}
	}
	all := make([]Coverage, len(roots))
	for i, root := range roots {
		all[i] = seen.coverage(root)
	}
	return all
}

// flowID has the file because two projects may each have a flow of one name.
type flowID struct{ name, file string }

func idOf(f *flow.Flow) flowID { return flowID{f.Name, f.Pos.File} }

// namePlace is a state or a guard.
type namePlace struct {
	flow flowID
	name string
}

type transitionPlace struct {
	flow flowID
	id   engine.TransitionID
}

// reached is what the steps of some scenarios came to.
type reached struct {
	entered map[namePlace]bool
	taken   map[transitionPlace]bool
	checked map[flow.Pos]bool
	// failed are the guards that were false.
	failed map[guardPlace]bool
}

// guardPlace is a guard where it is written, so that the flows that inherit it
// count as one. A module's guard has the flow too, since each use gives it other params.
type guardPlace struct {
	namePlace
	pos flow.Pos
}

func placeOfGuard(f *flow.Flow, name string) guardPlace {
	named, _ := f.Named(name)
	place := guardPlace{namePlace{name: name}, named.Expr.Pos}
	if strings.ContainsAny(name, ".:") {
		place.flow = idOf(f)
	}
	return place
}

func (r reached) add(program *flow.Program, outcome engine.Outcome) {
	for _, move := range outcome.Moves {
		r.entered[namePlace{idOf(program.Flow(move.Flow)), move.To}] = true
	}
	for _, check := range outcome.Checks {
		r.checked[check.Pos] = true
	}
	for name, wasFalse := range outcome.Guards {
		// The name of the flow may have dots too, so each dot may be the one that ends it.
		for i, letter := range name {
			if wasFalse && letter == '.' && program.Flow(name[:i]) != nil {
				r.failed[placeOfGuard(program.Flow(name[:i]), name[i+1:])] = true
			}
		}
	}
	for _, id := range outcome.Taken {
		r.taken[transitionPlace{idOf(program.Flow(id.Flow)), id}] = true
	}
}

func (r reached) coverage(f *flow.Flow) Coverage {
	c := Coverage{Flow: f.Name, States: Tally{Missed: []Gap{}}, Transitions: Tally{Missed: []Gap{}}, Guards: Tally{Missed: []Gap{}}}
	countLevel := func(state string, level *flow.Level) {
		for _, handler := range handlers(level) {
			for index, t := range handler.Transitions {
				at := engine.TransitionID{Flow: f.Name, State: state, Event: handler.Event, Index: index}
				// To refuse is all that some transitions are for.
				guarded := t.To == "" && len(t.Do) == 0 && len(t.Require) > 0 && r.checked[t.Require[0].Pos]
				c.Transitions.count(guarded || r.taken[transitionPlace{idOf(f), at}], Gap{Pos: t.Pos, What: describeTransition(at, t)})
			}
		}
	}
	countLevel("", &f.Level)
	for _, name := range f.StateNames() {
		state := f.State(name)
		c.States.count(r.entered[namePlace{idOf(f), name}], Gap{Pos: state.Pos, What: "state " + name})
		countLevel(name, &state.Level)
	}
	for _, name := range f.Names() {
		// A guard that is only `true` is a place for another flow's condition.
		if named, _ := f.Named(name); named.IsGuard && named.Expr.Text != "true" {
			c.Guards.count(r.failed[placeOfGuard(f, name)], Gap{Pos: named.Expr.Pos, What: "guard " + names.Spoken(name)})
		}
	}
	return c
}

// handlers lists a level's `on` and then, with no event, its `always`.
func handlers(level *flow.Level) []flow.Handler {
	return append(slices.Clone(level.On), flow.Handler{Transitions: level.Always})
}

func describeTransition(id engine.TransitionID, t flow.Transition) string {
	const mostBytes = 60
	state, event := id.State, id.Event
	if state == "" {
		state = "any state"
	}
	if event == "" {
		event = "always"
	}
	what := fmt.Sprintf("%s: %s", state, event)
	if t.If.Text != "" {
		what += " if " + text.Line(t.If.Text, mostBytes)
	}
	if t.To != "" {
		what += " -> " + t.To
	}
	return what
}
