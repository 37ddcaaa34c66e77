package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/looplab/fsm"

	"github.com/flowgate/flowgate/engine/flow"
)

// advance puts a chosen transition to the flow's machine, which knows the legal
// moves, and returns the state that it leads to. This is the only use of
// looplab/fsm. It allows one target per event and source, so each transition is
// an event of its own; and it deadlocks on re-entry, so no callbacks are used.
func advance(f *flow.Flow, from string, chosen TransitionID) (string, error) {
	events := append(legalMoves(&f.State(from).Level, from, from), legalMoves(&f.Level, "", from)...)
	machine := fsm.NewFSM(from, events, nil)
	err := machine.Event(context.Background(), moveName(chosen.State, chosen.Event, chosen.Index))
	if _, reentered := errors.AsType[fsm.NoTransitionError](err); err != nil && !reentered {
		return "", fmt.Errorf("move from %s.%s: %w", f.Name, from, err)
	}
	return machine.Current(), nil
}

func legalMoves(level *flow.Level, owner, from string) fsm.Events {
	var events fsm.Events
	for _, handler := range append([]flow.Handler{{Transitions: level.Always}}, level.On...) {
		for index, transition := range handler.Transitions {
			if transition.To != "" {
				events = append(events, fsm.EventDesc{Name: moveName(owner, handler.Event, index), Src: []string{from}, Dst: transition.To})
			}
		}
	}
	return events
}

func moveName(state, event string, index int) string {
	return fmt.Sprintf("%s/%s#%d", state, event, index)
}
