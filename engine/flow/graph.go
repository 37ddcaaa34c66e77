package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// edge is one way in which a run can leave a state, whatever the conditions.
type edge struct {
	from, event string
	pos         Pos
	// to is empty when the edge ends the flow with an outcome: that of a
	// nested flow, unhandled.
	to, outcome string
}

// Unconditional reports whether a transition is taken whenever it is tried.
func (t Transition) Unconditional() bool {
	return t.If.Text == "" || strings.TrimSpace(t.If.Text) == "true"
}

// settles reports whether transitions never let an event travel further out:
// one is always taken, and each that can be taken moves or refuses.
func settles(transitions []Transition) bool {
	for _, transition := range transitions {
		if transition.To == "" {
			return false
		}
		if transition.Unconditional() {
			return true
		}
	}
	return false
}

// edges lists the ways out of a state. It errs towards too many, so that what
// is proved on them holds in every run.
func (u *unit) edges(state *State) []edge {
	if state.Final != "" {
		return nil
	}
	var edges []edge
	add := func(event string, transitions []Transition) {
		for _, transition := range transitions {
			if transition.To != "" {
				edges = append(edges, edge{from: state.Name, event: event, pos: transition.Pos, to: transition.To})
			}
			if transition.Unconditional() {
				break
			}
		}
	}
	// After a slip, which transitions of the flow the state leaves in force is unknown.
	misread := u.misread[state.Name]
	add("always", state.Always)
	if !settles(state.Always) && !misread {
		add("always", u.flow.Always)
	}
	for _, handler := range state.On {
		add(handler.Event, handler.Transitions)
	}
	if misread {
		return edges
	}
	for _, handler := range u.flow.On {
		if !settles(state.Transitions(handler.Event)) && (state.Flow != "" || !strings.HasPrefix(handler.Event, FlowPrefix)) {
			add(handler.Event, handler.Transitions)
		}
	}
	if child := u.children[state.Name]; child != nil && !u.misread[""] {
		for _, outcome := range outcomes() {
			// An empty list passes, whatever the nested flow can do.
			possible := slices.Contains(child.ends, outcome) || outcome == Pass && state.Each.Text != ""
			if possible && !u.flow.Outlives(state, outcome) {
				edges = append(edges, edge{from: state.Name, event: FlowPrefix + outcome, pos: state.Pos, outcome: outcome})
			}
		}
	}
	return edges
}

// Outlives reports whether the flow is sure to go on after an end of the one that a
// state runs: the end moves it, or is taken where there is another way out.
func (f *Flow) Outlives(state *State, outcome string) bool {
	own, shared := state.Transitions(FlowPrefix+outcome), f.Transitions(FlowPrefix+outcome)
	if settles(own) || settles(shared) {
		return true
	}
	moves := func(t Transition) bool { return t.To != "" }
	leaves := func(h Handler) bool {
		return !strings.HasPrefix(h.Event, FlowPrefix) && slices.ContainsFunc(h.Transitions, moves)
	}
	return slices.ContainsFunc(slices.Concat(own, shared), Transition.Unconditional) &&
		(slices.ContainsFunc(state.Always, moves) || slices.ContainsFunc(state.On, leaves))
}

// walk is a breadth-first search from the initial state.
type walk struct {
	// arrival holds, for each state reached, the last edge of a shortest path.
	arrival map[string]edge
	// unhandled holds, by outcome, an edge that ends the flow outside a final state.
	unhandled map[string]edge
}

// walkAround never enters the state to avoid.
func (u *unit) walkAround(avoid string) walk {
	w := walk{arrival: map[string]edge{}, unhandled: map[string]edge{}}
	if u.flow.Initial == avoid {
		return w
	}
	w.arrival[u.flow.Initial] = edge{}
	for queue := []string{u.flow.Initial}; len(queue) > 0; queue = queue[1:] {
		for _, e := range u.edges(u.flow.State(queue[0])) {
			if _, ended := w.unhandled[e.outcome]; e.to == "" && !ended {
				w.unhandled[e.outcome] = e
			}
			if _, seen := w.arrival[e.to]; e.to != "" && e.to != avoid && !seen {
				w.arrival[e.to] = e
				queue = append(queue, e.to)
			}
		}
	}
	return w
}

// path lists the edges from the initial state to the last.
func (w walk) path(last edge) []edge {
	var path []edge
	for e := last; e.from != ""; e = w.arrival[e.from] {
		path = append(path, e)
	}
	slices.Reverse(path)
	return path
}

func (u *unit) checkGraph() {
	u.checkWaysOut()
	u.checkAlwaysLoops()
	if u.flow.Initial == "" {
		return
	}
	all := u.walkAround("")
	reached := map[string]bool{}
	for name := range all.arrival {
		reached[u.flow.State(name).Final] = true
	}
	for _, outcome := range outcomes() {
		if _, unhandled := all.unhandled[outcome]; unhandled || reached[outcome] {
			u.ends = append(u.ends, outcome)
		}
	}
	for _, invariant := range u.flow.Invariants {
		u.prove(invariant)
	}
}

func (u *unit) checkWaysOut() {
	for _, name := range u.flow.stateNames {
		state := u.flow.State(name)
		if child, nests := u.children[name]; u.misread[name] || u.misread[""] || nests && (child == nil || len(child.misread) > 0 || child.flow.Initial == "") {
			continue
		}
		leaves := func(e edge) bool { return e.to != name }
		if (state.Stop == StopBlock || state.Stop == StopGoOn) && state.Final == "" && !slices.ContainsFunc(u.edges(state), leaves) {
			u.report.Errorf(state.Pos, "the state %q blocks every stop and has no way out", name).Hintf("add a transition to another state, or remove stop: block")
		}
	}
}

// prove reports the shortest path that breaks an invariant. To end the flow
// with the outcome of a final state counts as reaching it.
func (u *unit) prove(invariant Invariant) {
	w := u.walkAround(invariant.OnlyVia)
	last, broken := w.arrival[invariant.Reach]
	if !broken {
		if last, broken = w.unhandled[u.flow.State(invariant.Reach).Final]; !broken {
			return
		}
	}
	path := w.path(last)
	// The place to mend is the edge that an extending flow added, if one did.
	pos := invariant.Pos
	if initial := u.tree.Get("initial").Pos; initial.File == u.flow.Pos.File && pos.File != initial.File {
		pos = initial
	}
	var steps []string
	for _, e := range path {
		if e.pos.File == u.flow.Pos.File && invariant.Pos.File != u.flow.Pos.File {
			pos = e.pos
		}
		steps = append(steps, fmt.Sprintf(" -(%s)-> %s", e.event, cmp.Or(e.to, "end")))
	}
	const mostSteps = 20
	if len(steps) > mostSteps {
		steps = slices.Concat(steps[:mostSteps/2], []string{" ..."}, steps[len(steps)-mostSteps/2:])
	}
	problem := u.report.Errorf(pos, "%s can be reached without %s: %s%s", invariant.Reach, invariant.OnlyVia, u.flow.Initial, strings.Join(steps, ""))
	switch {
	case len(path) == 0 && pos == invariant.Pos:
		problem.Hintf("the flow begins there")
	case last.outcome != "":
		problem.Hintf("unhandled, %s ends this flow with the same outcome as %s: give %s a transition for it with a `to` and no condition", last.event, invariant.Reach, last.from)
	case pos != invariant.Pos:
		problem.Hintf("lead it through %s, as the invariant at %s demands", invariant.OnlyVia, invariant.Pos)
	default:
		problem.Hintf("the last step is at %s; conditions are not part of the proof", last.pos)
	}
}

// checkAlwaysLoops finds states that hand the run round with nothing to stop them.
func (u *unit) checkAlwaysLoops() {
	forced := func(name string) *Transition {
		state := u.flow.State(name)
		always := state.Always
		if len(always) == 0 && !u.misread[""] {
			always = u.flow.Always
		}
		if state.Final != "" || u.misread[name] || len(always) == 0 || !always[0].Unconditional() || always[0].To == "" {
			return nil
		}
		return &always[0]
	}
	seen := map[string]bool{}
	for _, name := range u.flow.stateNames {
		var trail []string
		for ; !seen[name] && forced(name) != nil; name = forced(name).To {
			seen[name], trail = true, append(trail, name)
		}
		if first := slices.Index(trail, name); first >= 0 {
			u.report.Errorf(forced(name).Pos, "always loops for ever: %s", arrows(trail[first:], name)).Hintf("give one of these transitions an if")
		}
	}
}
