package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/engine/flow"
)

// chain is a valid flow with a number of working states in a row, each with
// instructions, a policy, two conditions and an action of its own.
func chain(states int) string {
	var source strings.Builder
	fmt.Fprintf(&source, `version: 1
params: { dir: docs }
vars: { rounds: 0 }
guards:
  ticked: checklist(params.dir + "/TODO.md").complete
invariants: [{ reach: s%d, only_via: s1 }]
initial: s0
states:
`, states)
	for i := range states {
		fmt.Fprintf(&source, `  s%d:
    instructions: Write {{ params.dir }}/part%[1]d.md and tick its item.
    deny: { shell: [git push] }
    on:
      hook.stop: { require: [ticked, 'exists("part%[1]d.md")'], to: s%d }
      rework:
        if: vars.rounds < %[2]d
        do: [set: { rounds: "{{ vars.rounds + 1 }}" }]
        to: s0
`, i, i+1)
	}
	fmt.Fprintf(&source, "  s%d: { final: pass }\n", states)
	return source.String()
}

// BenchmarkDecode is a hook's share: three nested flows of 50 kB in all.
func BenchmarkDecode(b *testing.B) {
	nesting := func(child string) string {
		return strings.Replace(chain(60), "  s2:\n", "  s2:\n    flow: "+child+"\n", 1)
	}
	loader := project(b, map[string]string{"a.yaml": nesting("b"), "b.yaml": nesting("c"), "c.yaml": chain(60)})
	pin := load(b, loader, "a").Encode()
	b.SetBytes(int64(len(pin)))
	for b.Loop() {
		program, err := flow.DecodeProgram(pin, loader.Library)
		if err != nil {
			b.Fatal(err)
		}
		for _, name := range []string{"a", "b", "c"} {
			program.Flow(name).State("s2")
		}
	}
}
