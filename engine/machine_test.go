package engine

import (
	"errors"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/flowgate/flowgate/engine/flow"
)

func door(t *testing.T) *flow.Program {
	t.Helper()
	source := "initial: shut\non: { kick: open }\nstates:\n  shut: { on: { knock: shut, push: open } }\n  open: { on: { pull: shut } }\n"
	program, err := flow.Loader{Library: &flow.Library{}, Root: t.TempDir(), Builtin: fstest.MapFS{"door.yaml": {Data: []byte(source)}}}.Load("door")
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestTheMachineKnowsWhichEventsAreLegal(t *testing.T) {
	shut := newMachine(door(t).Flow("door"), "shut")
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
	f, failure := door(t).Flow("door"), errors.New("it failed")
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
