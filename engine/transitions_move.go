package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
)

// maxMoves ends an `always` loop whose condition never turns false.
const maxMoves = 100

func (e *evaluator) machineAt(depth int) *machine {
	return newMachine(e.flowAt(depth), e.run.Frames[depth].State)
}

func (t *transitions) partsOfMove(depth int, actions []flow.ActionCall) moveParts {
	return moveParts{
		act:   func() error { return t.act(depth, actions) },
		leave: func() error { return t.leave(depth) },
		enter: func(state string) error { return t.enter(depth, state) },
	}
}

// leave leaves the state at depth, with every flow nested in it.
func (t *transitions) leave(depth int) error {
	if t.moved++; t.moved > maxMoves {
		return fmt.Errorf("%s: %s is still moving after the limit of %d moves in one step; give its `always` a condition that ends the loop",
			t.stateAt(depth).Pos, t.place(), maxMoves)
	}
	if refusal := t.addedUnder(t.levelsAt(depth)[0]); refusal != nil {
		return handOverError{refusal}
	}
	t.dropFramesInside(depth)
	t.run.Moves++
	if !t.event.isStop() {
		t.run.Turn.resetStalls()
	}
	return nil
}

func (t *transitions) dropFramesInside(depth int) {
	if depth == t.innermost() {
		return
	}
	if artifacts := t.artifacts(); len(artifacts) > 0 {
		t.run.Artifacts = artifacts
	}
	t.run.Frames = t.run.Frames[:depth+1]
}

func (t *transitions) enter(depth int, name string) error {
	frame := &t.run.Frames[depth]
	t.moves = append(t.moves, Move{Flow: frame.Flow, From: frame.State, To: name})
	if depth == 0 && frame.State != "" && !t.run.Default && t.flowAt(0).State(name).Flow == "" {
		t.run.Judged = true
	}
	frame.State, frame.Refusals, frame.Loop = name, 0, Loop{}
	t.markEntered(depth)
	maps.DeleteFunc(t.settled, func(id TransitionID, _ bool) bool { return id.Flow == frame.Flow && id.State == name })
	t.forget()

	if slices.Contains(t.flowAt(depth).Tracking.States, name) {
		if err := t.takeBaseline(depth, name); err != nil {
			return err
		}
	}
	state := t.stateAt(depth)
	if err := t.act(depth, state.Enter); err != nil {
		return err
	}
	switch {
	case state.Final != "":
		return t.finish(depth, state.Final)
	case state.Each.Text != "":
		return t.nextItem(depth, nil)
	case state.Flow != "":
		_, err := t.startNested(depth)
		return err
	}
	return nil
}

func (t *transitions) markEntered(depth int) {
	if t.entered == notEntered || depth < t.entered {
		t.entered = depth
	}
}
