package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
)

// maxMoves ends an `always` loop whose condition never turns false.
const maxMoves = 100

// move leaves the state at depth, with every flow nested in it.
func (s *step) move(depth int, to string) error {
	if s.movesMade() >= maxMoves {
		return fmt.Errorf("%s: %s is still moving after the limit of %d moves in one step; give its `always` a condition that ends the loop",
			s.stateAt(depth).Pos, s.place(), maxMoves)
	}
	s.leaveNested(depth)
	s.run.Moves++
	if !s.isStop() {
		s.progress()
	}
	return s.enter(depth, to)
}

// leaveNested drops the frames inside the one at depth.
func (s *step) leaveNested(depth int) {
	if depth == s.innermost() {
		return
	}
	if artifacts := s.artifacts(); len(artifacts) > 0 {
		s.run.Artifacts = artifacts
	}
	s.run.Frames = s.run.Frames[:depth+1]
}

func (s *step) movesMade() int {
	made := 0
	for _, move := range s.out.Moves {
		if move.From != "" {
			made++
		}
	}
	return made
}

func (s *step) enter(depth int, name string) error {
	frame := &s.run.Frames[depth]
	s.out.Moves = append(s.out.Moves, Move{Flow: frame.Flow, From: frame.State, To: name})
	frame.State, frame.Refusals = name, 0
	s.markEntered(depth)
	maps.DeleteFunc(s.settled, func(id TransitionID, _ bool) bool { return id.Flow == frame.Flow && id.State == name })
	s.forget()

	if slices.Contains(s.flowAt(depth).Tracking.States, name) {
		if err := s.takeBaseline(depth, name); err != nil {
			return err
		}
	}
	state := s.stateAt(depth)
	if err := s.act(depth, state.Enter); err != nil {
		return err
	}
	switch {
	case state.Final != "":
		return s.finish(depth, state.Final)
	case state.Flow != "":
		if state.FlowIf.Text != "" {
			if held, err := s.check(depth, "flow_if", state.FlowIf); !held {
				return err
			}
		}
		params, err := s.render(depth, state.With)
		if err != nil {
			return err
		}
		if err := s.push(state.Flow, params, nil); err != nil {
			return fmt.Errorf("%s: cannot start %s: %w", state.Pos, state.Flow, err)
		}
		return s.enter(depth+1, s.flowAt(depth+1).Initial)
	}
	return nil
}

func (s *step) markEntered(depth int) {
	if s.entered == notEntered || depth < s.entered {
		s.entered = depth
	}
}

// push adds the frame of a flow that is about to enter its first state.
func (s *step) push(name string, params, vars map[string]any) error {
	s.run.Frames = append(s.run.Frames, Frame{Flow: name, Params: map[string]any{}, Vars: map[string]any{}, Began: s.world.Now()})
	depth := s.innermost()
	f, frame := s.flowAt(depth), s.run.Frames[depth]
	if needsBaseline(f) || f.Tracking.Authors && !s.countsFromStart(depth) {
		if err := s.takeBaseline(depth, ""); err != nil {
			return err
		}
	}
	for _, note := range f.Notes {
		s.note(note)
	}
	if err := s.bind(depth, "param", f.Params, frame.Params, params, s.program.Config.Params[name]); err != nil {
		return err
	}
	return s.bind(depth, "var", f.Vars, frame.Vars, vars, nil)
}

// finish ends the flow at depth, and raises that in the flow around it.
func (s *step) finish(depth int, outcome string) error {
	if depth == 0 {
		s.run.Status, s.run.Outcome = Finished, outcome
		return nil
	}
	end := flow.EventValue{Name: flow.FlowPrefix + outcome, Writes: []string{}, Data: s.run.Frames[depth].Vars}
	s.leaveNested(depth - 1)
	s.run.Judged = s.run.Judged || depth == 1
	s.markEntered(depth - 1)

	cause, moves := s.raised, s.run.Moves
	s.setRaised(end)
	handled, err := s.travel(end.Name, s.levelsAt(depth-1))
	s.setRaised(cause)
	if err != nil || s.run.Moves != moves || handled && s.canBeLeft(depth-1) {
		return err
	}
	return s.finish(depth-1, outcome)
}

// canBeLeft reports whether a state has a way out besides its nested flow's end.
func (s *step) canBeLeft(depth int) bool {
	return slices.ContainsFunc(s.transitions(), func(w way) bool {
		return w.level.depth == depth && w.level.state != "" && w.To != "" && !strings.HasPrefix(w.event, flow.FlowPrefix)
	})
}

func needsBaseline(f *flow.Flow) bool {
	return f.Tracking.Start || len(f.Tracking.States) > 0 || tracksWrites(f)
}

func (s *step) takeBaseline(depth int, state string) error {
	snapshot, err := s.world.Snapshot()
	if err != nil {
		return fmt.Errorf("cannot look at the project: %w", err)
	}
	frame := &s.run.Frames[depth]
	frame.Baselines = with(frame.Baselines, state, snapshot)
	return nil
}
