package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
	"github.com/flowgate/flowgate/internal/text"
)

// Way is a path through a flow's graph to one of its ends. It does not
// ask whether its conditions can hold together.
type Way struct {
	// End is the final state, or the state whose nested flow ends this one.
	End     string `json:"end"`
	Outcome string `json:"outcome"`
	Hops    []Hop  `json:"hops"`

	// work is what the agent is told to do, where a single move says nothing of the process.
	work string
}

// Hop is one move of a Way.
type Hop struct {
	Flow string `json:"flow"`
	From string `json:"from"`
	To   string `json:"to"`
	// Event is empty for a transition of `always`.
	Event string `json:"event"`
	Human bool   `json:"human,omitempty"`
	// Label is the transition's own, if it has one.
	Label string `json:"label,omitempty"`
	// Depth counts the flows around Flow.
	Depth int         `json:"depth"`
	Needs []Condition `json:"needs"`
	// Loops are the moves that lead from To back to an earlier state of the way.
	Loops []Hop `json:"loops,omitempty"`

	// fromAnyState is set for a transition of the whole flow.
	fromAnyState bool
}

// Condition is something that must be so for a Hop.
type Condition struct {
	// Key is "if", "require" or, for the `if` of an earlier transition, "unless".
	Key  string `json:"key"`
	Expr string `json:"expr"`
	// Means is the expression behind a guard's name.
	Means string `json:"means,omitempty"`
}

// Ways gives a way to each end that the program's flow can reach. A way to a
// pass goes through the steps of the process, loops and nested flows included.
// Any other is the shortest.
func Ways(program *flow.Program) []Way {
	return (&wayfinder{program: program, known: map[string][]Way{}}).ways(program.Root)
}

type wayfinder struct {
	program *flow.Program
	known   map[string][]Way
}

func (w *wayfinder) ways(name string) []Way {
	if ways, ok := w.known[name]; ok {
		return ways
	}
	f := w.program.Flow(name)
	ways := search(f, f.Initial, func(state *flow.State) []Way { return w.exits(f, state) }).ends
	for i, way := range ways {
		if way.Outcome != flow.Pass {
			continue
		}
		if ways[i] = w.tour(f, way); len(ways[i].Hops) == 1 {
			ways[i].work = eval.WrittenOut(f.Named, f.State(f.Initial).Instructions.Text)
		}
	}
	rank := func(way Way) int { return slices.Index([]string{flow.Pass, flow.Partial, flow.Fail}, way.Outcome) }
	slices.SortStableFunc(ways, func(a, b Way) int { return cmp.Or(rank(a)-rank(b), len(a.Hops)-len(b.Hops)) })
	w.known[name] = ways
	return ways
}

// routes are the shortest paths from one state.
type routes struct {
	to   map[string][]Hop
	ends []Way
}

// search is Dijkstra's, since a nested flow makes one transition many hops long.
func search(f *flow.Flow, from string, exits func(*flow.State) []Way) routes {
	best, ends := map[string][]Hop{from: {}}, []Way{}
	for open := []string{from}; len(open) > 0; {
		nearest := slices.MinFunc(open, func(a, b string) int { return cmp.Compare(len(best[a]), len(best[b])) })
		open = slices.DeleteFunc(open, func(name string) bool { return name == nearest })
		state := f.State(nearest)
		if state.Final != "" {
			ends = append(ends, Way{End: nearest, Outcome: state.Final, Hops: best[nearest]})
			continue
		}
		for _, way := range exits(state) {
			way.Hops = slices.Concat(best[nearest], way.Hops)
			if way.Outcome != "" {
				ends = append(ends, way)
			} else if old, seen := best[way.End]; !seen || len(way.Hops) < len(old) {
				best[way.End], open = way.Hops, append(open, way.End)
			}
		}
	}
	return routes{to: best, ends: ends}
}

// exits lists the ways from a state to the next, and those, with an Outcome,
// by which its nested flow ends the flow around it.
func (w *wayfinder) exits(f *flow.Flow, state *flow.State) []Way {
	var exits []Way
	inner := map[string][]Hop{}
	if state.Flow != "" {
		for _, way := range slices.Backward(w.ways(state.Flow)) {
			hops := slices.Clone(way.Hops)
			for i := range hops {
				hops[i].Depth++
			}
			inner[flow.FlowPrefix+way.Outcome] = hops
		}
	}
	var events []string
	// A state that `always` is sure to leave hears only the end of its nested flow.
	_, passing := moves(f, state, "")
	for _, handler := range slices.Concat(state.On, f.On) {
		_, isEnd := inner[handler.Event]
		if (isEnd || !passing && !strings.HasPrefix(handler.Event, flow.FlowPrefix)) && !slices.Contains(events, handler.Event) {
			events = append(events, handler.Event)
		}
	}
	for _, event := range append(events, "") {
		hops, _ := moves(f, state, event)
		for _, hop := range hops {
			exits = append(exits, Way{End: hop.To, Hops: append(slices.Clone(inner[event]), hop)})
		}
	}
	for _, outcome := range []string{flow.Pass, flow.Partial, flow.Fail} {
		if hops, canEnd := inner[flow.FlowPrefix+outcome]; canEnd && !f.Outlives(state, outcome) {
			exits = append(exits, Way{End: state.Name, Outcome: outcome, Hops: hops})
		}
	}
	return exits
}

// moves lists those that an event, or "" for `always`, can make from a state.
// Sure is set when the event cannot travel past all of them.
func moves(f *flow.Flow, state *flow.State, event string) (hops []Hop, sure bool) {
	// onward is what must hold for the event to get to the level at hand.
	var onward []Condition
	for _, level := range []*flow.Level{&state.Level, &f.Level} {
		transitions := level.Transitions(event)
		if event == "" {
			transitions = level.Always
		}
		passedOver, travels := slices.Clip(onward), false
		for _, t := range transitions {
			needs := slices.Concat(passedOver, conditions(f, "if", t.If), conditions(f, "require", t.Require...))
			if t.To != "" {
				hops = append(hops, Hop{
					Flow: f.Name, From: state.Name, To: t.To, Event: event, Human: f.Events[event].Human || event == flow.PlanAccepted, Label: t.Label,
					Needs: append([]Condition{}, needs...), fromAnyState: level == &f.Level,
				})
			} else if !travels {
				onward, travels = needs, true
			}
			if t.Unconditional() && !travels {
				return hops, true
			} else if t.Unconditional() {
				break
			}
			passedOver = append(passedOver, conditions(f, "unless", t.If)...)
		}
		// To pass over every transition asks the least, where that can be.
		if !slices.ContainsFunc(transitions, flow.Transition.Unconditional) {
			onward = passedOver
		}
	}
	return hops, false
}

func conditions(f *flow.Flow, key string, exprs ...flow.Text) []Condition {
	var all []Condition
	for _, expr := range exprs {
		if expr.Text != "" {
			named, _ := f.Named(expr.Text)
			all = append(all, Condition{Key: key, Expr: expr.Text, Means: named.Expr.Text})
		}
	}
	return all
}

// mostBytes limits each text that a way takes from the flow.
const mostBytes = 300

func (h Hop) describe(nested bool) string {
	from, cause := h.From, "on "+h.Event
	if nested {
		from = h.Flow + "." + from
	}
	if h.Event == "" {
		cause = "by itself"
	} else if h.Human {
		cause += ", from the person"
	}
	if h.Label != "" {
		cause += ": " + text.Line(h.Label, mostBytes)
	}
	return from + " -> " + h.To + " " + cause
}

// String lists the moves, each with what must hold for it.
func (w Way) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "To %s (%s) in %s:\n", w.End, w.Outcome, text.Count(len(w.Hops), "move"))
	if w.work != "" {
		fmt.Fprintf(&out, "     In %s: %s\n", w.Hops[0].From, text.Line(w.work, mostBytes))
	}
	for i, hop := range w.Hops {
		indent := strings.Repeat("  ", hop.Depth)
		fmt.Fprintf(&out, "%3d. %s%s\n", i+1, indent, hop.describe(hop.Depth > 0))
		for _, need := range hop.Needs {
			line := need.Expr
			if need.Means != "" {
				line += ": " + need.Means
			}
			fmt.Fprintf(&out, "       %s%-7s %s\n", indent, need.Key, text.Line(line, mostBytes))
		}
		for _, loop := range hop.Loops {
			fmt.Fprintf(&out, "     %sloop: %s\n", indent, loop.describe(hop.Depth > 0))
		}
	}
	return out.String()
}
