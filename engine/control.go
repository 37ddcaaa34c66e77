package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
)

// control carries out a command on the run itself.
func (s *step) control() {
	if s.run.Over() {
		s.isActive()
		return
	}
	switch s.event.Name {
	case RunStart:
		s.start()
	case RunPrompted:
		s.countPrompt()
	case RunAsk:
		s.run.Turn.Question = s.event.Text
	case RunPause:
		s.run.Status = Paused
		s.note("Paused in " + s.place())
	case RunResume:
		s.run.Status, s.run.Turn.Unbriefed = Active, true
		s.progress()
	case RunAbort:
		s.run.Status = Aborted
	case RunGoto:
		s.goTo(s.event.Text)
	case RunReload:
		if err := s.attempt(s.refit); err != nil {
			s.refuse("the edit was not applied.", err.Error(), "")
		}
	default:
		s.invalid(fmt.Errorf("there is no command %s", s.event.Name))
	}
}

// isActive refuses the event unless the run can take one.
func (s *step) isActive() bool {
	switch s.run.Status {
	case Active:
		return true
	case Paused:
		s.refuse(s.place()+" is paused.", "", "`flowgate resume` goes on with it.")
	default:
		s.refuse(fmt.Sprintf("run %s is over (%s).", s.run.ID, s.run.Status), "", "`flowgate start FLOW` begins another.")
	}
	return false
}

func (s *step) start() {
	root := s.program.Flow(s.program.Root)
	first := root.Initial
	if s.event.Text != "" {
		first = s.event.Text
	}
	if root.State(first) == nil {
		s.invalid(fmt.Errorf("%s has no state %q; %s", root.Name, first, choices(first, root.StateNames())))
		return
	}
	if s.run.Default = s.event.Source == SourceDefault; !s.run.Default {
		s.beginWork()
	}
	if err := s.attempt(func() error { return s.push(s.program.Root, s.event.Data, s.event.Vars) }); err != nil {
		s.invalid(fmt.Errorf("cannot start %s: %w", root.Name, err))
		return
	}
	if s.event.Source != SourceDefault && !needsBaseline(root) {
		// The flow does not ask what changed, so it can do without; `eval` may.
		_ = s.takeBaseline(0, "")
	}
	err := s.attempt(func() error {
		s.run.Status = Active
		if err := s.enter(0, first); err != nil {
			return err
		}
		return s.settle()
	})
	if err != nil {
		s.run.Frames = nil
		if s.out.Pending {
			s.refuse(root.Name+" is waiting for a result (pending).", err.Error(), "Start it again to pick the result up.")
		} else {
			s.refuse("cannot start "+root.Name+".", err.Error(), "")
		}
	}
}

// goTo takes "state", in the innermost flow that has it, or "flow.state".
func (s *step) goTo(target string) {
	var known []string
	for depth := s.innermost(); depth >= 0; depth-- {
		f := s.flowAt(depth)
		known = append(known, f.StateNames()...)
		state := strings.TrimPrefix(target, s.run.Frames[depth].Flow+".")
		if f.State(state) == nil {
			continue
		}
		err := s.attempt(func() error {
			s.note(fmt.Sprintf("Moved by goto from %s to %s", s.place(), target))
			if err := s.move(depth, state); err != nil {
				return err
			}
			return s.settle()
		})
		if err != nil {
			s.refuse("cannot go to "+target+".", err.Error(), "")
		}
		return
	}
	s.invalid(fmt.Errorf("there is no state %q; %s", target, choices(target, known)))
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
		s.beginWork()
	}
	if _, has := frame.Baselines[""]; err == nil && !has && (needsBaseline(f) || f.Tracking.Authors && !s.countsFromStart(depth)) {
		return s.takeBaseline(depth, "")
	}
	return err
}

func stillDeclared(values map[string]any, declared []flow.Declaration) map[string]any {
	kept, names := maps.Clone(values), declaredNames(declared)
	maps.DeleteFunc(kept, func(name string, _ any) bool { return !slices.Contains(names, name) })
	return kept
}
