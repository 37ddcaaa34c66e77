package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
)

// control carries out a command on the run itself.
func (s *step) control() *Refusal {
	if s.run.Over() {
		return &Refusal{Kind: byInactive}
	}
	switch s.event.Name {
	case RunStart:
		return s.start()
	case RunPrompted:
		s.run.Turn.countPrompt()
	case RunAsk:
		s.run.Turn.Question = s.event.Text
	case RunPause:
		s.run.Status = Paused
		s.run.Receipt.addNote("Paused in " + s.place())
	case RunResume:
		s.run.Status, s.run.Turn.Unbriefed = Active, true
		s.run.Turn.resetStalls()
	case RunAbort:
		s.run.Status = Aborted
		receipts{s.evaluator}.noteList("Rule(s) not kept at the last check", s.run.Turn.Broken)
	case RunGoto:
		return s.goTo(s.event.Text)
	case RunReload:
		return refusalOf(s.moving.attempt(s.refit))
	default:
		return invalid(fmt.Errorf("there is no command %s", s.event.Name))
	}
	return nil
}

func (s *step) start() *Refusal {
	root := s.program.Flow(s.program.Root)
	first := cmp.Or(s.event.Text, root.Initial)
	if root.State(first) == nil {
		return invalid(fmt.Errorf("%s has no state %q; %s", root.Name, first, choices(first, root.StateNames())))
	}
	if s.run.Default = s.event.Source == SourceDefault; !s.run.Default {
		_ = work{s.evaluator}.begin() // The receipt has the error.
	}
	if err := s.moving.attempt(func() error { return s.moving.push(s.program.Root, s.event.Data, s.event.Vars) }); err != nil {
		return invalid(fmt.Errorf("cannot start %s: %w", root.Name, err))
	}
	if !s.run.Default && !s.needsBaseline(0) && s.run.Start != "" {
		// The flow does not ask what changed, but `eval` may.
		s.run.Frames[0].Baselines = map[string]world.Snapshot{"": s.run.Start}
	}
	err := s.moving.attempt(func() error {
		s.run.Status = Active
		if err := s.moving.enter(0, first); err != nil {
			return err
		}
		return s.moving.settle()
	})
	if err != nil {
		s.run.Frames = nil
	}
	return refusalOf(err)
}

// goTo takes "state", in the innermost flow that has it, or "flow.state".
func (s *step) goTo(target string) *Refusal {
	var known []string
	for depth := s.innermost(); depth >= 0; depth-- {
		f := s.flowAt(depth)
		known = append(known, f.StateNames()...)
		state := strings.TrimPrefix(target, s.run.Frames[depth].Flow+".")
		if f.State(state) == nil {
			continue
		}
		return refusalOf(s.moving.attempt(func() error {
			s.run.Receipt.addNote(fmt.Sprintf("Moved by goto from %s to %s", s.place(), target))
			if err := s.machineAt(depth).jump(state, s.moving.partsOfMove(depth, nil)); err != nil {
				return err
			}
			return s.moving.settle()
		}))
	}
	return invalid(fmt.Errorf("there is no state %q; %s", target, choices(target, known)))
}

// refit checks that an edited program still has a place for the run, and gives
// the run what the edit added.
func (s *step) refit() error {
	for depth, frame := range s.run.Frames {
		f := s.flowAt(depth)
		if f == nil {
			return fmt.Errorf("the run is inside %s, which is no longer part of %s", frame.Flow, s.program.Root)
		}
		state := f.State(frame.State)
		switch {
		case state == nil:
			return fmt.Errorf("%s: %s no longer has the state %q, where the run is; put it back, or `flowgate goto` another state first", f.Pos, f.Name, frame.State)
		case state.Final != "":
			return fmt.Errorf("%s: %q, where the run is, has become final; `flowgate goto` another state first", state.Pos, frame.State)
		case depth < s.innermost() && state.Flow != s.run.Frames[depth+1].Flow:
			return fmt.Errorf("%s: %q no longer runs %s, which is under way; `flowgate goto` another state first", state.Pos, frame.State, s.run.Frames[depth+1].Flow)
		}
		if err := s.refitFrame(depth); err != nil {
			return fmt.Errorf("%s: %w", f.Pos, err)
		}
	}
	s.run.Turn.Unbriefed = true
	return nil
}

func (s *step) refitFrame(depth int) error {
	f, frame := s.flowAt(depth), &s.run.Frames[depth]
	params, vars := stillDeclared(frame.Params, f.Params), stillDeclared(frame.Vars, f.Vars)
	frame.Params, frame.Vars = map[string]any{}, map[string]any{}
	err := errors.Join(
		s.bind(depth, "param", f.Params, frame.Params, params, s.program.Config.Params[frame.Flow]),
		s.bind(depth, "var", f.Vars, frame.Vars, vars, nil),
	)
	if f.Tracking.Authors && s.run.Start == "" && !s.run.Default {
		err = cmp.Or(err, work{s.evaluator}.begin())
	}
	if _, has := frame.Baselines[""]; err == nil && !has && s.needsBaseline(depth) {
		return s.moving.takeBaseline(depth, "")
	}
	return err
}

func stillDeclared(values map[string]any, declared []flow.Declaration) map[string]any {
	kept, names := maps.Clone(values), declaredNames(declared)
	maps.DeleteFunc(kept, func(name string, _ any) bool { return !slices.Contains(names, name) })
	return kept
}
