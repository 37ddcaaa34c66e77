package sim

import (
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
)

// mostToured bounds the states of a flow that is toured, since a tour searches from each.
const mostToured = 100

// tour finds a way to an end that shows a flow's process. The shortest way does
// not: it skips each loop, and each nested flow that it can.
type tour struct {
	flow *flow.Flow
	end  Way
	// exits and routes are by the state that they start from.
	exits  map[string][]Way
	routes map[string]routes
	// steps are the states to visit. One that only the person leads to, or only a
	// transition of the whole flow, is taken for an exception to the process.
	steps map[string]bool
}

// tour gives the way to an end through the steps that can come before it, or
// the way that it was given if there is no such tour.
func (w *wayfinder) tour(f *flow.Flow, shortest Way) Way {
	if len(f.StateNames()) > mostToured {
		return shortest
	}
	t := tour{flow: f, end: shortest, exits: map[string][]Way{}, routes: map[string]routes{}, steps: map[string]bool{}}
	for _, name := range f.StateNames() {
		t.exits[name] = afterNestedPass(w.exits(f, f.State(name)))
		slices.SortStableFunc(t.exits[name], func(a, b Way) int { return unusual(a) - unusual(b) })
		for _, exit := range t.exits[name] {
			if exit.Outcome == "" && !exit.lastHop().Human && !exit.lastHop().fromAnyState {
				t.steps[exit.End] = true
			}
		}
	}
	for _, name := range f.StateNames() {
		t.routes[name] = search(f, name, func(state *flow.State) []Way { return t.exits[state.Name] })
	}
	if _, canEnd := t.toEnd(f.Initial); !canEnd {
		return shortest
	}
	hops, at, seen := []Hop{}, f.Initial, map[string]bool{f.Initial: true}
	for next := t.next(at, seen); next != ""; next = t.next(at, seen) {
		for _, hop := range t.routes[at].to[next] {
			if hops = append(hops, hop); hop.Depth == 0 {
				seen[hop.To] = true
			}
		}
		at = next
	}
	rest, _ := t.toEnd(at)
	shortest.Hops = t.withLoops(t.withoutDetours(append(hops, rest...)))
	return shortest
}

// withLoops gives each hop the moves back from where it arrives, one for each
// earlier state. It leaves out the person's, and those that the way takes itself.
func (t tour) withLoops(hops []Hop) []Hop {
	known := map[[2]string]bool{}
	for _, hop := range hops {
		if hop.Depth == 0 {
			known[[2]string{hop.From, hop.To}] = true
		}
	}
	earlier := map[string]bool{}
	for i, hop := range hops {
		if hop.Depth > 0 {
			continue
		}
		earlier[hop.From] = true
		for _, exit := range t.exits[hop.To] {
			pair := [2]string{hop.To, exit.End}
			if exit.Outcome != "" || !earlier[exit.End] || exit.End == hop.To || known[pair] {
				continue
			}
			if back := exit.lastHop(); !back.Human && !back.fromAnyState {
				hops[i].Loops, known[pair] = append(hops[i].Loops, back), true
			}
		}
	}
	return hops
}

func (w Way) lastHop() Hop { return w.Hops[len(w.Hops)-1] }

// unusual ranks exits that are equally short: the agent's stop is the usual one,
// and the person's word the last resort.
func unusual(exit Way) int {
	switch {
	case exit.Outcome != "" || exit.lastHop().Event == flow.Stop:
		return 0
	case exit.lastHop().Human:
		return 2
	}
	return 1
}

// afterNestedPass keeps the exits that follow the pass of a nested flow, if there are any.
func afterNestedPass(exits []Way) []Way {
	kept := slices.DeleteFunc(slices.Clone(exits), func(exit Way) bool {
		if exit.Outcome != "" {
			return exit.Outcome != flow.Pass
		}
		return exit.lastHop().Event != flow.FlowPrefix+flow.Pass
	})
	if len(kept) == 0 {
		return exits
	}
	return kept
}

func (t tour) toEnd(from string) (hops []Hop, found bool) {
	for _, way := range t.routes[from].ends {
		if way.End == t.end.End && way.Outcome == t.end.Outcome {
			return way.Hops, true
		}
	}
	return nil, false
}

func (t tour) leads(from, to string) bool {
	_, found := t.routes[from].to[to]
	return found
}

// next picks the state to visit next, or "". People write states in the order
// of the process, so it is the first one, unless going there shuts out an earlier step.
func (t tour) next(at string, seen map[string]bool) string {
	var open []string
	for _, name := range t.flow.StateNames() {
		if _, canEnd := t.toEnd(name); canEnd && t.steps[name] && !seen[name] && name != t.end.End && t.leads(at, name) {
			open = append(open, name)
		}
	}
	for _, name := range open {
		if !slices.ContainsFunc(open, func(other string) bool { return t.leads(other, name) && !t.leads(name, other) }) {
			return name
		}
	}
	return ""
}

// withoutDetours drops each state that has a move to the next which the state
// before it has too. A move to the end does not count, since many states may have it.
func (t tour) withoutDetours(hops []Hop) []Hop {
	for i := len(hops) - 2; i >= 0; i-- {
		in, out := hops[i], hops[i+1]
		if in.Depth > 0 || out.Depth > 0 || out.To == t.end.End || out.To == in.From {
			continue
		}
		for _, direct := range t.ownMoves(in.From, out.To) {
			if slices.ContainsFunc(t.ownMoves(out.From, out.To), direct.sameMove) {
				hops = slices.Replace(hops, i, i+2, direct)
				break
			}
		}
	}
	return hops
}

// ownMoves lists a state's own transitions to another, with no nested flow before them.
func (t tour) ownMoves(from, to string) []Hop {
	var hops []Hop
	for _, exit := range t.exits[from] {
		if exit.Outcome == "" && exit.End == to && len(exit.Hops) == 1 && !exit.lastHop().fromAnyState {
			hops = append(hops, exit.lastHop())
		}
	}
	return hops
}

// sameMove reports whether two hops are taken on one event and the same conditions.
func (h Hop) sameMove(other Hop) bool {
	asked := func(hop Hop) []Condition {
		return slices.DeleteFunc(slices.Clone(hop.Needs), func(need Condition) bool { return need.Key == "unless" })
	}
	return h.Event == other.Event && len(asked(h)) > 0 && slices.Equal(asked(h), asked(other))
}
