// Package picture turns a flow into nodes and edges with plain labels, and marks
// the way that a run took. It writes them as Mermaid or DOT, or gives an Outline.
package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

// Options are described with their public twin, in engine/flow/diagram.
type Options struct {
	Depth      int
	History    []Step
	Conditions bool
}

// Step is one step of a run.
type Step struct {
	Event engine.Event
	Moves []engine.Move
}

type shape int

const (
	plainState shape = iota
	flowState        // runs a flow
	finalState
	entryPoint
	anyState // where the transitions of a whole flow begin
)

type node struct {
	id      string
	lines   []string
	shape   shape
	outcome string

	visited, current bool
}

// edge stands for all the transitions of one kind between two nodes.
type edge struct {
	from, to *node
	lines    []string
	events   []string
	// said are the reasons that the lines give, so that none is given twice.
	said  []string
	human bool
	taken bool
}

// group is one use of a flow.
type group struct {
	id    string
	flow  *flow.Flow
	nodes []*node
	// states and inner are by state name.
	states map[string]*node
	inner  map[string]*group
	groups []*group
	// leaving holds the edges of each state, and under "" those of the whole flow.
	leaving map[string][]*edge
	// entering is the edge to the initial state.
	entering *edge
}

type picture struct {
	program    *flow.Program
	depth      int
	conditions bool
	root       *group
	edges      []*edge
	ids        map[string]bool
	drawn      map[string]bool
	// visited holds the states that a run entered, as "/do/red".
	visited map[string]bool
}

func newPicture(program *flow.Program, options Options) *picture {
	p := &picture{program: program, depth: options.Depth, conditions: options.Conditions, ids: map[string]bool{}, drawn: map[string]bool{}, visited: map[string]bool{}}
	trail := follow(program, options.History)
	for _, move := range trail {
		p.visited[strings.Join(slices.Concat([]string{""}, move.around, []string{move.To}), "/")] = true
	}
	start := &node{id: p.id("start"), shape: entryPoint}
	p.root = p.group(program.Flow(program.Root), start, "")
	p.mark(trail)
	return p
}

// id makes a name that is safe in both formats, and unlike their keywords.
func (p *picture) id(name string) string {
	base := "n_" + strings.Map(func(r rune) rune {
		if isAlphanumeric(r) {
			return r
		}
		return '_'
	}, strings.TrimPrefix(name, "/"))
	id := base
	for n := 2; p.ids[id]; n++ {
		id = fmt.Sprint(base, "_", n)
	}
	p.ids[id] = true
	return id
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// group lays out a flow that begins at entry, inside the states named by place.
func (p *picture) group(f *flow.Flow, entry *node, place string) *group {
	p.drawn[f.Name] = true
	g := &group{
		id: p.id(place + "/flow"), flow: f, nodes: []*node{entry},
		states: map[string]*node{}, inner: map[string]*group{}, leaving: map[string][]*edge{},
	}
	for _, name := range f.StateNames() {
		p.addState(g, f.State(name), place+"/"+name)
	}
	g.entering = &edge{from: entry, to: g.states[f.Initial]}
	p.edges = append(p.edges, g.entering)
	for _, name := range f.StateNames() {
		state := f.State(name)
		p.addLevel(g, name, &state.Level, g.states[name])
		if state.Flow != "" {
			p.addUnhandledEnds(g, state, place)
		}
	}
	anywhere := &node{id: p.id(place + "/any"), lines: []string{"any state"}, shape: anyState}
	if p.addLevel(g, "", &f.Level, anywhere); len(g.leaving[""]) > 0 {
		g.nodes = append(g.nodes, anywhere)
	}
	return g
}

func (p *picture) addState(g *group, state *flow.State, place string) {
	n := &node{id: p.id(place), lines: []string{state.Name}}
	g.states[state.Name] = n
	switch {
	case state.Final != "":
		n.shape, n.outcome = finalState, state.Final
		if state.Final != state.Name {
			n.lines = append(n.lines, "("+state.Final+")")
		}
	case state.Flow != "":
		n.shape, n.lines = flowState, append(n.lines, "runs "+state.Flow)
		if state.FlowIf.Text != "" {
			n.lines[len(n.lines)-1] = "may run " + state.Flow
		}
		if state.Each.Text != "" {
			n.lines = append(n.lines, "for each item")
		}
		if state.Each.Text != "" && p.conditions {
			n.lines = append(n.lines, wrap("of "+text.Line(state.Each.Text, mostBytes))...)
		}
		// A flow is spelled out once, and wherever the run went.
		if (p.depth == 0 || strings.Count(place, "/") < p.depth) && (!p.drawn[state.Flow] || p.visited[place]) {
			inner := p.group(p.program.Flow(state.Flow), n, place)
			g.inner[state.Name], g.groups = inner, append(g.groups, inner)
			return
		}
	}
	g.nodes = append(g.nodes, n)
}

func (p *picture) addLevel(g *group, state string, level *flow.Level, from *node) {
	for _, handler := range slices.Concat(level.On, []flow.Handler{{Transitions: level.Always}}) {
		for _, transition := range handler.Transitions {
			if transition.To != "" {
				p.connect(g, state, from, g.states[transition.To], handler.Event, transition)
			}
		}
	}
}

// addUnhandledEnds shows that a nested flow's end, unless handled, ends this one.
func (p *picture) addUnhandledEnds(g *group, state *flow.State, place string) {
	for _, outcome := range p.unhandled(g.flow, state) {
		end := &node{id: p.id(place + "/" + outcome), lines: []string{outcome}, shape: finalState, outcome: outcome}
		at := slices.IndexFunc(g.nodes, func(n *node) bool { return n.outcome == outcome && g.states[n.lines[0]] != n })
		if at < 0 {
			g.nodes = append(g.nodes, end)
		} else {
			end = g.nodes[at]
		}
		p.connect(g, state.Name, g.states[state.Name], end, flow.FlowPrefix+outcome, flow.Transition{})
	}
}

func (p *picture) unhandled(f *flow.Flow, state *flow.State) []string {
	return slices.DeleteFunc(p.outcomes(p.program.Flow(state.Flow)), func(outcome string) bool {
		event := flow.FlowPrefix + outcome
		return slices.ContainsFunc(slices.Concat(state.Transitions(event), f.Transitions(event)), func(t flow.Transition) bool { return t.If.Text == "" })
	})
}

func (p *picture) outcomes(f *flow.Flow) []string {
	var all []string
	for _, name := range f.StateNames() {
		if state := f.State(name); state.Final != "" {
			all = append(all, state.Final)
		} else if state.Flow != "" {
			all = append(all, p.unhandled(f, state)...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (p *picture) connect(g *group, state string, from, to *node, event string, transition flow.Transition) {
	sources := []*node{from}
	if outcome, isEnd := strings.CutPrefix(event, flow.FlowPrefix); isEnd && g.inner[state] != nil {
		if ends := slices.DeleteFunc(slices.Clone(g.inner[state].nodes), func(n *node) bool { return n.outcome != outcome }); len(ends) > 0 {
			sources = ends
		}
	}
	human := g.flow.Events[event].Human
	for _, source := range sources {
		at := slices.IndexFunc(g.leaving[state], func(e *edge) bool { return e.from == source && e.to == to && e.human == human })
		if at < 0 {
			e := &edge{from: source, to: to, human: human}
			at, g.leaving[state], p.edges = len(g.leaving[state]), append(g.leaving[state], e), append(p.edges, e)
		}
		e := g.leaving[state][at]
		e.events = append(e.events, event)
		if p.conditions {
			e.lines = append(e.lines, asWritten(event, human, transition, len(e.lines) > 0)...)
		} else if words := inWords(event, g.flow.Events[event], transition); !slices.Contains(e.said, words) {
			if e.said = append(e.said, words); len(e.said) > 1 {
				words = "or " + words
			}
			e.lines = append(e.lines, wrap(words)...)
		}
	}
}

// inWords says when a transition is taken, with no name from inside the flow.
func inWords(name string, event flow.Event, transition flow.Transition) string {
	switch {
	case transition.Label != "":
		return text.Line(transition.Label, mostBytes)
	case event.Human && len(event.Phrases) > 0:
		return "the person says " + text.Line(event.Phrases[0], mostBytes)
	}
	words, known := map[string]string{
		"":                 "by itself",
		flow.SessionStart:  "a session starts",
		flow.SessionEnd:    "the session ends",
		flow.Compact:       "the context is compacted",
		flow.Prompt:        "the person's next prompt",
		flow.BeforeTool:    "before a tool call",
		flow.AfterTool:     "after a tool call",
		flow.Stop:          "the agent stops",
		flow.SubagentStart: "a subagent starts",
		flow.SubagentStop:  "a subagent ends",
		flow.PlanAccepted:  "the person accepts a plan",

		flow.FlowPrefix + flow.Pass:    "it passes",
		flow.FlowPrefix + flow.Partial: "it partly passes",
		flow.FlowPrefix + flow.Fail:    "it fails",
	}[name]
	if !known {
		return "the agent fires " + name
	}
	return words
}

// mostBytes limits each text that an edge takes from the flow.
const mostBytes = 160

func asWritten(event string, human bool, transition flow.Transition, isAlternative bool) []string {
	switch {
	case event == "":
		event = "always"
	case human:
		event = "person: " + event
	}
	if isAlternative {
		event = "or " + event
	}
	lines := []string{event}
	if transition.Label != "" {
		lines = append(lines, wrap("("+text.Line(transition.Label, mostBytes)+")")...)
	}
	if transition.If.Text != "" {
		lines = append(lines, wrap("if "+text.Line(transition.If.Text, mostBytes))...)
	}
	var required []string
	for _, condition := range transition.Require {
		required = append(required, text.Line(condition.Text, mostBytes))
	}
	if len(required) > 0 {
		lines = append(lines, wrap("require "+strings.Join(required, ", "))...)
	}
	return lines
}

func wrap(sentence string) []string {
	const width = 30
	return wrapAt(sentence, width)
}

func wrapAt(sentence string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(sentence) {
		if last := len(lines) - 1; last >= 0 && (len(lines[last])+len(word) < width || len(lines[last]) <= len("require")) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// The colours are the same in both formats, and legible on light and dark pages.
const (
	inkColour   = "#1f2328"
	humanColour = "#8250df"
	takenColour = "#0969da"
)

func (n *node) fill() string {
	switch {
	case n.current:
		return "#ffd33d"
	case n.outcome == flow.Pass:
		return "#dafbe1"
	case n.outcome == flow.Partial:
		return "#fff8c5"
	case n.outcome == flow.Fail:
		return "#ffebe9"
	case n.visited:
		return "#ddf4ff"
	}
	return ""
}

func (n *node) label() []string {
	if n.current {
		return append(slices.Clone(n.lines), "← the run is here")
	}
	return n.lines
}
