package sim

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWaysFollowTheEnginesRules(t *testing.T) {
	for name, c := range map[string]struct{ flow, want string }{
		"the state takes the event first, always leaves at once, and an inner require counts": {
			"on: { go: done }\ninitial: a\nstates:\n  a: { on: { go: b } }\n  b: { always: c, on: { skip: done } }\n" +
				"  c: { on: { go: { require: 'exists(\"x\")' } } }\n  done: { final: pass }",
			"To done (pass) in 3 moves:\n  1. a -> b on go\n  2. b -> c by itself\n  3. c -> done on go\n       require exists(\"x\")\n",
		},
		"the flow's transition needs the state's to be passed over": {
			"on: { go: done }\ninitial: a\nstates: { a: { on: { go: { if: 'exists(\"x\")', to: a } } }, done: { final: pass } }",
			"To done (pass) in 1 move:\n  1. a -> done on go\n       unless  exists(\"x\")\n",
		},
		"a nested end that is taken without a move ends the flow": {
			"initial: a\nstates: { a: { flow: child, on: { flow.fail: { do: [say: bye] } } } }",
			"To a (fail) in 1 move:\n  1.   child.a -> b on go\n",
		},
		"a loop is gone through once, with its labels": {
			"initial: next\nstates:\n  next: { always: [{ if: 'exists(\"end\")', to: done }, { to: task }] }\n" +
				"  task: { on: { go: { label: the task is done, to: next } } }\n  done: { final: pass }",
			"To done (pass) in 3 moves:\n  1. next -> task by itself\n       unless  exists(\"end\")\n" +
				"  2. task -> next on go: the task is done\n  3. next -> done by itself\n       if      exists(\"end\")\n",
		},
		"a loop whose states all lie on the way is shown where it turns back": {
			"initial: red\nstates:\n  red: { on: { go: green } }\n  green: { on: { go: tidy } }\n" +
				"  tidy: { on: { more: { label: a test is begun, to: red }, redo: red, go: done } }\n  done: { final: pass }",
			"To done (pass) in 3 moves:\n  1. red -> green on go\n  2. green -> tidy on go\n" +
				"     loop: tidy -> red on more: a test is begun\n  3. tidy -> done on go\n",
		},
		"states written out of order are all visited, but none that is the person's exception": {
			"events: { waive: { by: human } }\ninitial: a\nstates:\n  last: { on: { go: done } }\n  waived: { on: { go: a } }\n" +
				"  a: { on: { skip: last, waive: waived, go: b } }\n  b: { on: { go: last } }\n  done: { final: pass }",
			"To done (pass) in 3 moves:\n  1. a -> b on go\n  2. b -> last on go\n  3. last -> done on go\n",
		},
		"a flow of one move shows its work": {
			"initial: a\nstates: { a: { instructions: Tick each item., on: { go: done } }, done: { final: pass } }",
			"To done (pass) in 1 move:\n     In a: Tick each item.\n  1. a -> done on go\n",
		},
	} {
		program, err := flowsOf(map[string]string{"f": c.flow, "child": "initial: a\nstates: { a: { on: { go: b } }, b: { final: fail } }"}).Load("f")
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, way := range Ways(program) {
			got.WriteString(way.String())
		}
		if diff := cmp.Diff(c.want, got.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
