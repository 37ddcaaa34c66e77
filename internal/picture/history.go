package picture

import (
	"slices"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

// placedMove is a move with the states around its flow, outermost first.
type placedMove struct {
	engine.Move
	around []string
	// cause is the event for the first move of a step, and the end of a nested flow for the move after that.
	cause engine.Event
	// step is the index in the history.
	step int
}

// follow tells apart the uses of a flow, which a Move names only by its name.
func follow(program *flow.Program, history []Step) []placedMove {
	var trail []placedMove
	var flows, states []string
	for index, step := range history {
		cause := step.Event
		for _, move := range step.Moves {
			depth := slices.Index(flows, move.Flow)
			if depth < 0 {
				depth = len(flows)
			}
			trail = append(trail, placedMove{Move: move, around: slices.Clone(states[:depth]), cause: cause, step: index})
			flows, states = append(flows[:depth], move.Flow), append(states[:depth], move.To)
			cause = engine.Event{}
			if f := program.Flow(move.Flow); f != nil && f.State(move.To) != nil && f.State(move.To).Final != "" {
				cause.Name = flow.FlowPrefix + f.State(move.To).Final
			}
		}
	}
	return trail
}

func (p *picture) mark(trail []placedMove) {
	var here *node
	for _, move := range trail {
		g := p.root
		for _, state := range move.around {
			if g != nil {
				g = g.inner[state]
			}
		}
		// The flow is not spelled out, or has been edited since.
		if g == nil || g.states[move.To] == nil {
			continue
		}
		if e := g.edgeOf(move); e != nil {
			e.taken = true
		}
		here = g.states[move.To]
		here.visited = true
	}
	if here != nil {
		here.current = true
	}
}

// edgeOf picks the edge that best explains a move, or nil for a jump.
func (g *group) edgeOf(move placedMove) *edge {
	to := g.states[move.To]
	if move.From == "" && g.entering.to == to {
		return g.entering
	}
	if move.From == "" || move.cause.Name == engine.RunGoto {
		return nil
	}
	byPerson := move.cause.Human || move.cause.Name == flow.Prompt || move.cause.Name == flow.PlanAccepted || len(move.cause.Answers) > 0
	var best *edge
	most := -1
	for _, e := range slices.Concat(g.leaving[move.From], g.leaving[""]) {
		score := 0
		for weight, holds := range []bool{e.from.visited, e.human == byPerson, slices.Contains(e.events, move.cause.Name)} {
			if holds {
				score += 1 << weight
			}
		}
		if e.to == to && score > most {
			best, most = e, score
		}
	}
	return best
}
