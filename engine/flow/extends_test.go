package flow_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/flows"
	"github.com/flowgate/flowgate/internal/testsize"
)

func layered(t testing.TB) flow.Loader {
	return project(t, map[string]string{
		"builtin/job.yaml": `
description: Base.
params: { mode: { default: a, values: [a, b] }, globs: [x] }
guards: { ready: { expr: exists("a"), message: Not yet. }, old: "true" }
initial: work
states:
  work:
    instructions: |
      Work.

      Then stop.
    enter: { say: Hello. }
    deny: { shell: git push, write: [a] }
    on:
      hook.stop: { require: ready, to: review }
      skip: review
      many: [{ if: old, to: work }, review]
  review: { on: { ok: done } }
  done: { final: pass }
invariants: [{ reach: done, only_via: review }]`,
		"user/job.yaml": `
extends: job
params: { mode: b, globs+: y }
guards: { ready: exists("b") }`,
		"job.yaml": `
extends: job
guards: { old: null }
states:
  work:
    enter: { notify: Begun. }
    deny: { shell+: [rm], write: [b] }
    on:
      hook.stop: { require+: ['exists("c")'] }
      skip: { if: ready }
      many: work
invariants: [{ reach: review, only_via: work }]`,
	})
}

func TestShowMergesByTheRules(t *testing.T) {
	loader := layered(t)
	got, err := loader.Show("job")
	if err != nil {
		t.Fatal(err)
	}
	own, user, builtin := ".flowgate/flows/job.yaml", filepath.Join(loader.UserDir, "flows", "job.yaml"), "<built-in>/job.yaml"
	want := "# " + own + "\n# extends " + user + "\n# extends " + builtin + `
version: 1
name: job
description: Base.  # ` + builtin + `
params:
  mode:
    default: b  # ` + user + `
    values: [a, b]  # ` + builtin + `
  globs:
    - x  # ` + builtin + `
    - "y"  # ` + user + `
guards:
  ready:
    expr: exists("b")  # ` + user + `
    message: Not yet.  # ` + builtin + `
initial: work  # ` + builtin + `
states:
  work:
    instructions: |  # ` + builtin + `
      Work.

      Then stop.
    enter:  # ` + own + `
      - notify: Begun.
    deny:
      shell:
        - git push  # ` + builtin + `
        - rm  # ` + own + `
      write: [b]  # ` + own + `
    on:
      hook.stop:
        require:
          - ready  # ` + builtin + `
          - exists("c")  # ` + own + `
        to: review  # ` + builtin + `
      skip:
        to: review  # ` + builtin + `
        if: ready  # ` + own + `
      many: work  # ` + own + `
  review:  # ` + builtin + `
    on:
      ok: done
  done:  # ` + builtin + `
    final: pass
invariants:
  - reach: done  # ` + builtin + `
    only_via: review  # ` + builtin + `
  - reach: review  # ` + own + `
    only_via: work  # ` + own + `
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// sameWhenWritten checks that a text, put in the project as a flow, is that flow again.
func sameWhenWritten(t testing.TB, loader flow.Loader, name, content string) {
	t.Helper()
	want := outline(load(t, loader, name))
	write(t, filepath.Join(loader.Root, ".flowgate/flows", name+".yaml"), content)
	got, err := loader.Load(name)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, content)
	}
	if diff := cmp.Diff(want, outline(got), ignorePlaces()); diff != "" {
		t.Errorf("%s:\n%s\nin:\n%s", name, diff, content)
	}
}

func TestShownAndCopiedFlowsAreTheSame(t *testing.T) {
	builtins := func(testing.TB) flow.Loader {
		return flow.Loader{Library: library(), Root: t.TempDir(), Builtin: flows.Builtin()}
	}
	for _, fresh := range []func(testing.TB) flow.Loader{layered, everything, builtins} {
		names := fresh(t).Names()
		// Each name costs six loads, so the quick suite takes few of the built-ins.
		if slices.Contains(names, "tdd") {
			names = testsize.Pick([]string{"checklist", "light", "tdd"}, names)
		}
		for _, name := range names {
			loader := fresh(t)
			shown, err := loader.Show(name)
			if err != nil {
				t.Fatal(err)
			}
			sameWhenWritten(t, loader, name, shown)

			loader = fresh(t)
			_, copied, err := loader.Copy(name, "")
			if err != nil {
				t.Fatal(err)
			}
			sameWhenWritten(t, loader, name, copied)
		}
	}
}

func TestList(t *testing.T) {
	loader := layered(t)
	write(t, filepath.Join(loader.Root, ".flowgate/flows/bad.yaml"), "description: Bad.\ninitial: b\nstates: { a: {} }")
	want := []flow.Listing{
		{Name: "bad", Description: "Bad.", Origin: flow.FromProject, File: ".flowgate/flows/bad.yaml", Errors: 1},
		{Name: "job", Description: "Base.", Origin: flow.FromProject, File: ".flowgate/flows/job.yaml", Extends: "job", Overrides: flow.FromUser},
	}
	if diff := cmp.Diff(want, loader.List()); diff != "" {
		t.Error(diff)
	}
}

func TestRequireIsAddedToEachTransitionThatMovesOrRefuses(t *testing.T) {
	program := load(t, project(t, map[string]string{
		"base.yaml": "initial: a\nstates: { a: { on: { go: [{ if: 1 > 2 }, { if: 2 > 3, require: 'true' }, a] } } }",
		"main.yaml": "extends: base\nstates: { a: { on: { go: { require+: ['false'] } } } }",
	}), "main")
	var got []string
	for _, transition := range program.Flow("main").State("a").Transitions("go") {
		line := transition.If.Text + ":"
		for _, condition := range transition.Require {
			line += " " + condition.Text
		}
		got = append(got, line)
	}
	if diff := cmp.Diff([]string{"1 > 2:", "2 > 3: true false", ": false"}, got); diff != "" {
		t.Error(diff)
	}
}
