package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
)

// startNested starts the flow of the state at depth, if its `flow_if` holds.
func (t *transitions) startNested(depth int) (started bool, err error) {
	state := t.stateAt(depth)
	if state.FlowIf.Text != "" {
		if held, err := t.check(depth, "flow_if", state.FlowIf); !held {
			return false, err
		}
	}
	params, err := t.render(depth, state.With)
	if err != nil {
		return false, err
	}
	if err := t.push(state.Flow, params, nil); err != nil {
		return false, fmt.Errorf("%s: cannot start %s: %w", state.Pos, state.Flow, err)
	}
	return true, t.enter(depth+1, t.flowAt(depth+1).Initial)
}

// push adds the frame of a flow that is about to enter its first state.
func (t *transitions) push(name string, params, vars map[string]any) error {
	t.run.Frames = append(t.run.Frames, Frame{Flow: name, Params: map[string]any{}, Vars: map[string]any{}, Began: t.world.Now()})
	depth := t.innermost()
	f, frame := t.flowAt(depth), t.run.Frames[depth]
	if t.needsBaseline(depth) {
		if err := t.takeBaseline(depth, ""); err != nil {
			return err
		}
	}
	for _, note := range f.Notes {
		t.run.Receipt.addNote(note)
	}
	if err := t.bind(depth, "param", f.Params, frame.Params, params, t.program.Config.Params[name]); err != nil {
		return err
	}
	return t.bind(depth, "var", f.Vars, frame.Vars, vars, nil)
}

// needsBaseline reports whether the flow at depth asks about the project as it was at its beginning.
func (e *evaluator) needsBaseline(depth int) bool {
	f := e.flowAt(depth)
	return f.Tracking.Start || len(f.Tracking.States) > 0 || tracksWrites(f) || f.Tracking.Authors && !e.run.countsFromStart(depth)
}

func (t *transitions) takeBaseline(depth int, state string) error {
	snapshot, err := t.world.Snapshot()
	if err != nil {
		return fmt.Errorf("cannot look at the project: %w", err)
	}
	t.keepTexts(snapshot)
	frame := &t.run.Frames[depth]
	frame.Baselines = with(frame.Baselines, state, snapshot)
	return nil
}

// finish ends the flow at depth, and goes on in the flow around it.
func (t *transitions) finish(depth int, outcome string) error {
	if outcome != flow.Fail {
		if err := t.handOver(depth); err != nil {
			return err
		}
	}
	if depth == 0 {
		t.run.Status, t.run.Outcome = Finished, outcome
		return nil
	}
	vars, err := t.withSets(t.run.Frames[depth].Vars)
	if err != nil {
		return err
	}
	t.dropFramesInside(depth - 1)
	t.run.Judged = t.run.Judged || depth == 1
	t.markEntered(depth - 1)
	if t.stateAt(depth-1).Each.Text == "" || outcome == flow.Fail {
		return t.raiseEnd(depth-1, outcome, vars)
	}
	loop := &t.run.Frames[depth-1].Loop
	loop.Partial = loop.Partial || outcome == flow.Partial
	if !t.event.isStop() {
		t.run.Turn.resetStalls()
	}
	return t.nextItem(depth-1, vars)
}

// raiseEnd tells the flow at depth that the one nested in it has ended. Unless
// that leads somewhere, it ends in the same way.
func (t *transitions) raiseEnd(depth int, outcome string, vars map[string]any) error {
	if vars == nil {
		vars = map[string]any{}
		for _, declared := range t.program.Flow(t.stateAt(depth).Flow).Vars {
			vars[declared.Name] = declared.Type.Zero()
		}
	}
	end := flow.EventValue{Name: flow.FlowPrefix + outcome, Writes: []string{}, Data: vars}
	cause, moves := t.raised, t.run.Moves
	t.setRaised(end)
	handled, err := t.travel(end.Name, t.levelsAt(depth))
	t.setRaised(cause)
	if err != nil || t.run.Moves != moves || handled && t.hasOtherExit(depth) {
		return err
	}
	return t.finish(depth, outcome)
}

// hasOtherExit reports whether a state has a way out besides its nested flow's end.
func (t *transitions) hasOtherExit(depth int) bool {
	return slices.ContainsFunc(t.ways(), func(w way) bool {
		return w.level.depth == depth && w.level.state != "" && w.To != "" && !strings.HasPrefix(w.event, flow.FlowPrefix)
	})
}
