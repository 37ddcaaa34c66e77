package flow_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine/flow"
)

func authored() flow.Function {
	return flow.Function{Name: "authored", Yields: true, Needs: flow.NeedsAuthors, Signatures: []any{new(func() []string), new(func(string) []string)}}
}

func TestAnEmbeddersNameHidesANewerOne(t *testing.T) {
	loader := project(t, map[string]string{"f.yaml": "initial: a\nstates: { a: { always: { if: authored(1), do: { note: { to: me } }, to: b } }, b: {} }"})
	loader.Library = &flow.Library{
		Functions: []flow.Function{authored(), {Name: "authored", Signatures: []any{new(func(int) bool)}}},
		Actions:   []flow.Action{{Name: "note", Yields: true}, {Name: "note", Shape: flow.TakesFields, Fields: []flow.Declaration{{Name: "to", Type: flow.String}}}},
	}
	for range 2 {
		load(t, loader, "f")
		slices.Reverse(loader.Library.Functions)
		slices.Reverse(loader.Library.Actions)
	}
}

func TestTrackingAuthors(t *testing.T) {
	for call, want := range map[string]flow.Tracking{
		`authored()`:          {Authors: true},
		`authored("a")`:       {States: []string{"a"}},
		`authored(run.state)`: {Authors: true, States: []string{"a", "b"}},
	} {
		loader := project(t, map[string]string{"f.yaml": "initial: a\nstates: { a: { always: { if: 'len(" + call + ") > 0', to: b } }, b: {} }"})
		loader.Library = &flow.Library{Functions: []flow.Function{authored()}}
		if diff := cmp.Diff(want, load(t, loader, "f").Flow("f").Tracking); diff != "" {
			t.Errorf("%s:\n%s", call, diff)
		}
	}
}
