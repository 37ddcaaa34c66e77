package picture

import (
	"slices"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

// Outline is one flow with its nested flows closed, for a caller that draws it.
type Outline struct {
	Nodes []Node
	// Edges begin with the one to the initial state.
	Edges []Edge
}

// Node is a state, the point where a flow begins, "any state", or an end that a
// nested flow brings about.
type Node struct {
	// Kind is "state", "flow", "final", "entry" or "any".
	Kind  string   `json:"kind"`
	Lines []string `json:"lines"`
	// State is empty for a node that is none, and Runs names its nested flow.
	State   string `json:"state,omitempty"`
	Runs    string `json:"runs,omitempty"`
	Outcome string `json:"outcome,omitempty"`
}

// Edge joins two nodes, which it names by their index.
type Edge struct {
	From  int      `json:"from"`
	To    int      `json:"to"`
	Lines []string `json:"lines"`
	Human bool     `json:"human,omitempty"`
}

// Mark is a move with its place in the outline of its flow.
type Mark struct {
	engine.Move
	// Around has the states inside which the flow runs, outermost first.
	Around []string `json:"around"`
	// Edge is an index, or -1 for a jump.
	Edge int `json:"edge"`
}

func closed(program *flow.Program, name string) *picture {
	rooted := *program
	rooted.Root = name
	return newPicture(&rooted, Options{Depth: 1})
}

// OutlineOf gives the outline of one of a program's flows.
func OutlineOf(program *flow.Program, name string) Outline {
	p := closed(program, name)
	var outline Outline
	for _, n := range p.root.nodes {
		kind := [...]string{plainState: "state", flowState: "flow", finalState: "final", entryPoint: "entry", anyState: "any"}[n.shape]
		drawn := Node{Kind: kind, Lines: append([]string{}, n.lines...), Outcome: n.outcome}
		if len(n.lines) > 0 && p.root.states[n.lines[0]] == n {
			drawn.State, drawn.Runs = n.lines[0], p.root.flow.State(n.lines[0]).Flow
		}
		outline.Nodes = append(outline.Nodes, drawn)
	}
	for _, e := range p.edges {
		// Labels lie side by side, so narrow ones keep the picture narrow.
		const width = 19
		drawn := Edge{From: slices.Index(p.root.nodes, e.from), To: slices.Index(p.root.nodes, e.to), Lines: []string{}, Human: e.human}
		for i, reason := range e.said {
			if i > 0 {
				reason = "or " + reason
			}
			drawn.Lines = append(drawn.Lines, wrapAt(reason, width)...)
		}
		outline.Edges = append(outline.Edges, drawn)
	}
	return outline
}

// Marks places the moves of each step of a history.
func Marks(program *flow.Program, history []Step) [][]Mark {
	marks := make([][]Mark, len(history))
	pictures := map[string]*picture{}
	for _, move := range follow(program, history) {
		mark := Mark{Move: move.Move, Around: append([]string{}, move.around...), Edge: -1}
		if pictures[move.Flow] == nil && program.Flow(move.Flow) != nil {
			pictures[move.Flow] = closed(program, move.Flow)
		}
		// A reload may have taken the flow or the state away.
		if p := pictures[move.Flow]; p != nil && p.root.states[move.To] != nil {
			mark.Edge = slices.Index(p.edges, p.root.edgeOf(move))
			p.root.states[move.To].visited = true
		}
		marks[move.step] = append(marks[move.step], mark)
	}
	return marks
}

// When says in plain words when a transition of a flow is taken. The event is
// empty for one of `always`.
func When(f *flow.Flow, event string, transition flow.Transition) string {
	return inWords(event, f.Events[event], transition)
}
