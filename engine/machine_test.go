package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/looplab/fsm"

	"github.com/flowgate/flowgate/engine/flow"
)

// door has an action that adds its text to a log.
func door(t *testing.T, log *[]string) *flow.Program {
	t.Helper()
	source := "initial: shut\non: { kick: open }\nstates:\n  shut: { on: { knock: shut, push: { do: [log: do], to: open } } }\n" +
		"  open: { enter: [log: enter], on: { pull: shut } }\n"
	action := flow.Action{Name: "log", Shape: flow.TakesText, Do: func(_ flow.Actor, args map[string]any) error {
		*log = append(*log, fmt.Sprint(args[""]))
		return nil
	}}
	program, err := flow.Loader{Library: &flow.Library{Actions: []flow.Action{action}}, Root: t.TempDir(), Builtin: fstest.MapFS{"door.yaml": {Data: []byte(source)}}}.Load("door")
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestTheMachineKnowsWhichEventsAreLegal(t *testing.T) {
	shut := newMachine(door(t, nil).Flow("door"), "shut")
	for event, want := range map[string]bool{"knock": true, "push": true, "kick": true, "pull": false} {
		if shut.takes(event) != want {
			t.Errorf("takes(%s) is %t", event, !want)
		}
	}
	called := func() error { return errors.New("a part of an illegal move was called") }
	if err := shut.move(TransitionID{State: "open", Event: "pull"}, moveParts{act: called}); err == nil || err.Error() == called().Error() {
		t.Errorf("another state's move gave %v", err)
	}
}

func TestTheMachineCallsThePartsOfAMoveInOrder(t *testing.T) {
	f, failure := door(t, nil).Flow("door"), errors.New("it failed")
	for _, test := range []struct {
		event, failing string
		want           []string
	}{
		{"push", "", []string{"act", "leave", "enter open"}},
		{"knock", "", []string{"act", "leave", "enter shut"}},
		{"push", "act", []string{"act"}},
		{"push", "leave", []string{"act", "leave"}},
		{"push", "enter open", []string{"act", "leave", "enter open"}},
	} {
		var got []string
		part := func(name string) error {
			if got = append(got, name); name == test.failing {
				return failure
			}
			return nil
		}
		err := newMachine(f, "shut").move(TransitionID{State: "shut", Event: test.event}, moveParts{
			act: func() error { return part("act") }, leave: func() error { return part("leave") },
			enter: func(state string) error { return part("enter " + state) },
		})
		if !slices.Equal(got, test.want) || errors.Is(err, failure) != (test.failing != "") {
			t.Errorf("%+v: called %v, and gave %v", test, got, err)
		}
	}
}

// stepWith takes a step at the shut door, on machines that a test has altered.
func stepWith(t *testing.T, event Event, log *[]string, alter func(fsm.Events, fsm.Callbacks) fsm.Events) Outcome {
	t.Helper()
	defer func() { newFSM = fsm.NewFSM }()
	newFSM = func(initial string, events []fsm.EventDesc, callbacks map[string]fsm.Callback) *fsm.FSM {
		return fsm.NewFSM(initial, alter(slices.Clone(events), callbacks), callbacks)
	}
	_, outcome := Step(door(t, log), Run{Status: Active, Frames: []Frame{{Flow: "door", State: "shut"}}}, event, nil)
	return outcome
}

func TestAStepTakesOnlyTheEventsThatTheMachineAllows(t *testing.T) {
	withoutPush := func(events fsm.Events, _ fsm.Callbacks) fsm.Events {
		return slices.DeleteFunc(events, func(event fsm.EventDesc) bool { return event.Name == "push" })
	}
	for event, refused := range map[string]bool{"push": true, "kick": false} {
		if outcome := stepWith(t, Event{Name: event}, new([]string), withoutPush); outcome.Refusal.is(byUnknownEvent) != refused {
			t.Errorf("%s: %+v", event, outcome)
		}
	}
}

func TestAStepMovesInsideTheMachinesCallbacks(t *testing.T) {
	for _, test := range []struct {
		event Event
		want  []string
	}{
		{Event{Name: "push"}, []string{"before_event", "do", "leave_state", "enter_state", "enter"}},
		{Event{Name: RunGoto, Text: "open", Human: true}, []string{"before_event", "leave_state", "enter_state", "enter"}},
	} {
		var log []string
		stepWith(t, test.event, &log, func(events fsm.Events, callbacks fsm.Callbacks) fsm.Events {
			for name, callback := range callbacks {
				callbacks[name] = func(ctx context.Context, e *fsm.Event) {
					log = append(log, name)
					callback(ctx, e)
				}
			}
			return events
		})
		if !slices.Equal(log, test.want) {
			t.Errorf("%s: got %v, want %v", test.event.Name, log, test.want)
		}
	}
}
