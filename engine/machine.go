package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/looplab/fsm"

	"github.com/flowgate/flowgate/engine/flow"
)

// machine is one flow in one state. It decides which events are legal there,
// and calls the parts of a move in their order. This is the only file that uses
// looplab/fsm.
type machine struct {
	from   string
	events fsm.Events
}

// The machine allows one target for an event, so each transition is an event of
// its own. It skips its callbacks when the target is the source, so a target is
// the state's name behind this mark.
const targetMark = "->"

// newFSM is a variable so that a test can see that steps obey the machine.
var newFSM = fsm.NewFSM

func newMachine(f *flow.Flow, from string) *machine {
	m := &machine{from: from}
	m.addLevel(from, &f.State(from).Level)
	m.addLevel("", &f.Level)
	return m
}

func (m *machine) addLevel(owner string, level *flow.Level) {
	for _, handler := range append(slices.Clip(level.On), flow.Handler{Transitions: level.Always}) {
		m.add(handler.Event, m.from)
		for index, transition := range handler.Transitions {
			if transition.To != "" {
				m.add(moveName(TransitionID{State: owner, Event: handler.Event, Index: index}), targetMark+transition.To)
			}
		}
	}
}

func (m *machine) add(event, target string) {
	m.events = append(m.events, fsm.EventDesc{Name: event, Src: []string{m.from}, Dst: target})
}

// moveName has a space in it, which no event of a flow has.
func moveName(id TransitionID) string { return fmt.Sprintf("%s %s %d", id.State, id.Event, id.Index) }

// takes reports whether the state, or its flow, has a transition for an event.
func (m *machine) takes(event string) bool { return newFSM(m.from, m.events, nil).Can(event) }

// moveParts are called in this order. An error in one ends the move.
type moveParts struct {
	act   func() error
	leave func() error
	enter func(state string) error
}

// move takes a transition that has a target.
func (m *machine) move(id TransitionID, parts moveParts) error { return m.fire(moveName(id), parts) }

// jump is the person's move to any state, which needs no transition.
func (m *machine) jump(state string, parts moveParts) error {
	const name = "goto state"
	m.add(name, targetMark+state)
	return m.fire(name, parts)
}

func (m *machine) fire(event string, parts moveParts) error {
	var failure error
	cancelOn := func(part func() error) fsm.Callback {
		return func(_ context.Context, e *fsm.Event) {
			if failure = part(); failure != nil {
				e.Cancel()
			}
		}
	}
	// A part may make further moves, each on a machine of its own: this one would deadlock.
	err := newFSM(m.from, m.events, fsm.Callbacks{
		"before_event": cancelOn(parts.act),
		"leave_state":  cancelOn(parts.leave),
		"enter_state":  func(_ context.Context, e *fsm.Event) { failure = parts.enter(e.Dst[len(targetMark):]) },
	}).Event(context.Background(), event)
	if _, cancelled := errors.AsType[fsm.CanceledError](err); err != nil && !cancelled {
		return fmt.Errorf("move from %s: %w", m.from, err)
	}
	return failure
}
