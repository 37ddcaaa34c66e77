package runner

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

func TestARunThatNeedsAnotherProgramsNamesSaysWhich(t *testing.T) {
	const source = "initial: work\nstates:\n  work:\n    on:\n      act: { do: [page: me], to: done }\n      ask: { require: [on_call()], to: done }\n  done: { final: pass }\n"
	library := &flow.Library{
		Actions:   []flow.Action{{Name: "page", Do: func(flow.Actor, map[string]any) error { return nil }}},
		Functions: []flow.Function{{Name: "on_call", Signatures: []any{new(func() bool)}}},
	}
	r := &Runner{Dir: t.TempDir(), Builtin: fstest.MapFS{"duty.yaml": {Data: []byte(source)}}, Library: func() *flow.Library { return library }}
	if _, err := r.Start("duty", nil); err != nil {
		t.Fatal(err)
	}
	library = &flow.Library{}
	for event, want := range map[string]string{"act": `no action "page"`, "ask": `no function "on_call"`} {
		if result, err := r.Send(engine.Event{Name: event}); err != nil || !strings.Contains(result.Outcome.Reason, want) {
			t.Errorf("%s gave %q and %v, want %s", event, result.Outcome.Reason, err, want)
		}
	}
}
