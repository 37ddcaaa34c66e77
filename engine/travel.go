package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// level is one stop on an event's way outwards: a state, or its flow.
type level struct {
	*flow.Level
	depth int
	flow  string
	// state is empty for the level of the whole flow.
	state string
}

// name is how a refusal refers to the level.
func (l level) name() string {
	if l.state == "" {
		return l.flow
	}
	return l.flow + "." + l.state
}

// levels lists every level of the run, innermost first.
func (s *step) levels() []level {
	levels := make([]level, 0, 2*len(s.run.Frames))
	for depth := s.innermost(); depth >= 0; depth-- {
		levels = append(levels, s.levelsAt(depth)...)
	}
	return levels
}

func (s *step) levelsAt(depth int) []level {
	frame := s.run.Frames[depth]
	return []level{
		{Level: &s.stateAt(depth).Level, depth: depth, flow: frame.Flow, state: frame.State},
		{Level: &s.flowAt(depth).Level, depth: depth, flow: frame.Flow},
	}
}

// choice is a transition that an event has picked.
type choice struct {
	flow.Transition
	id    TransitionID
	depth int
}

// unmetError is a `require` that does not hold.
type unmetError struct{ reason string }

func (e unmetError) Error() string { return e.reason }

func isUnmet(err error) bool {
	_, ok := errors.AsType[unmetError](err)
	return ok
}

// awaitsCommand reports whether all that is missing is a command's result.
func awaitsCommand(err error) bool {
	return errors.Is(err, world.ErrNotRun) || errors.Is(err, world.ErrPending)
}

// raise sends an event through the run and lets it settle. After an error the
// run is as it was. Handled is false if no transition took the event.
func (s *step) raise(event flow.EventValue, levels []level) (handled bool, err error) {
	s.setRaised(event)
	err = s.attempt(func() error {
		moves := s.run.Moves
		if handled, err = s.travel(event.Name, levels); err != nil {
			return err
		}
		isHook := strings.HasPrefix(event.Name, flow.HookPrefix)
		if s.run.Moves == moves && event.Name == flow.BeforeTool || !handled && !isHook {
			return nil
		}
		return s.settle()
	})
	forwards := s.forwards
	if s.forwards = false; forwards && err == nil && !s.run.Over() {
		// The move is kept even if the state that it reached refuses the event.
		s.forwarded = true
		_, err = s.raise(event, s.levels())
	}
	return handled, err
}

// travel takes, at each level, the first transition whose `if` holds, until one
// moves or refuses. Actions that reach outside the run wait for the end of the
// journey, because a refusal further out must leave everything as it was.
func (s *step) travel(event string, levels []level) (handled bool, err error) {
	var waiting []choice
	for _, level := range levels {
		chosen, found, err := s.choose(level, event, level.Transitions(event))
		if err != nil {
			return handled, err
		}
		if !found {
			continue
		}
		handled = true
		if err := s.require(chosen); err != nil {
			return handled, err
		}
		for chosen.To == "" && len(waiting) == 0 && len(chosen.Do) > 0 && !s.isOutward(chosen.Do[0]) {
			if err := s.act(chosen.depth, chosen.Do[:1]); err != nil {
				return handled, err
			}
			chosen.Do = chosen.Do[1:]
		}
		if chosen.To == "" && len(waiting) == 0 && len(chosen.Do) == 0 {
			s.out.Taken = append(s.out.Taken, chosen.id)
			continue
		}
		if waiting = append(waiting, chosen); chosen.To != "" {
			break
		}
	}
	for _, chosen := range waiting {
		if err := s.take(chosen); err != nil {
			return handled, err
		}
	}
	return handled, nil
}

func (s *step) choose(level level, event string, transitions []flow.Transition) (choice, bool, error) {
	for index, transition := range transitions {
		if transition.If.Text != "" {
			held, err := s.check(level.depth, "if", transition.If)
			if err != nil {
				return choice{}, false, err
			}
			if !held {
				continue
			}
		}
		id := TransitionID{Flow: level.flow, State: level.state, Event: event, Index: index}
		return choice{Transition: transition, id: id, depth: level.depth}, true, nil
	}
	return choice{}, false, nil
}

func (s *step) require(chosen choice) error {
	for _, condition := range chosen.Require {
		held, err := s.check(chosen.depth, "require", condition)
		if err != nil {
			return err
		}
		if !held {
			return unmetError{s.scopeAt(chosen.depth).env.Explain(condition.Text, false).String()}
		}
	}
	return nil
}

func (s *step) check(depth int, key string, condition flow.Text) (bool, error) {
	env := s.scopeAt(depth).env
	held, err := env.Holds(condition.Text)
	if awaitsCommand(err) {
		return false, err
	}
	if err != nil {
		return false, fmt.Errorf("%s: cannot evaluate %s: %w", condition.Pos, text.Line(condition.Text, conditionBytes), err)
	}
	if s.event.Trace {
		values := strings.Join(env.Explain(condition.Text, held).Facts, "; ")
		s.out.Checks = append(s.out.Checks, Check{Key: key, Expr: condition.Text, Pos: condition.Pos, Held: held, Values: values})
	}
	return held, nil
}

func (s *step) take(chosen choice) error {
	s.out.Taken = append(s.out.Taken, chosen.id)
	if err := s.act(chosen.depth, chosen.Do); err != nil || chosen.To == "" {
		return err
	}
	to, err := advance(s.flowAt(chosen.depth), s.run.Frames[chosen.depth].State, chosen.id)
	if err != nil {
		return err
	}
	s.forwards = s.forwards || chosen.Forward && !strings.HasPrefix(chosen.id.Event, flow.FlowPrefix)
	return s.move(chosen.depth, to)
}

// settle tries `always` until nothing moves. A condition that cannot be
// evaluated refuses a fired event. On a hook it ends the trying and keeps the
// moves made so far: the state that they led to may be where it can be mended.
func (s *step) settle() error {
	for !s.run.Over() {
		chosen, found, err := s.nextAlways()
		if err != nil && isFired(s.raised.Name) {
			return err
		}
		if err != nil {
			s.problems = append(s.problems, err.Error())
		}
		if !found {
			return nil
		}
		s.settled[chosen.id] = chosen.To == ""
		if err := s.take(chosen); err != nil {
			return err
		}
	}
	return nil
}

func (s *step) nextAlways() (choice, bool, error) {
	for _, level := range s.levels() {
		chosen, found, err := s.choose(level, "", level.Always)
		if err != nil || found && !s.settled[chosen.id] {
			return chosen, found, err
		}
	}
	return choice{}, false, nil
}
