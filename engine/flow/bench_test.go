package flow_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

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

// BenchmarkValidate times the whole command, in turns with an empty Go program.
func BenchmarkValidate(b *testing.B) {
	bin := b.TempDir()
	write(b, filepath.Join(bin, "empty.go"), "package main\n\nfunc main() {}\n")
	timed := func(b *testing.B, program string, args ...string) (wall, cpu time.Duration) {
		command, start := exec.Command(program, args...), time.Now()
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		return time.Since(start), command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	timed(b, "go", "build", "-o", bin, filepath.Join(bin, "empty.go"))
	timed(b, "go", "build", "-o", bin, "../../cmd/flowgate")
	for _, states := range []int{500, 5000} {
		b.Run(fmt.Sprint(states), func(b *testing.B) {
			root := project(b, map[string]string{"big.yaml": chain(states)}).Root
			var emptyWalls, emptyCPUs, walls, cpus []time.Duration
			for b.Loop() {
				wall, cpu := timed(b, filepath.Join(bin, "empty"))
				emptyWalls, emptyCPUs = append(emptyWalls, wall), append(emptyCPUs, cpu)
				wall, cpu = timed(b, filepath.Join(bin, "flowgate"), "-C", root, "validate", "--strict")
				walls, cpus = append(walls, wall), append(cpus, cpu)
			}
			median := func(times []time.Duration) float64 {
				return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
			}
			b.ReportMetric(median(cpus)*1000, "cpu-ms")
			b.ReportMetric(median(cpus)/median(emptyCPUs), "cpu/empty")
			b.ReportMetric(median(walls)/median(emptyWalls), "wall/empty")
		})
	}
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
		program, err := flow.Decode(pin, loader.Library)
		if err != nil {
			b.Fatal(err)
		}
		for _, name := range []string{"a", "b", "c"} {
			program.Flow(name).State("s2")
		}
	}
}
