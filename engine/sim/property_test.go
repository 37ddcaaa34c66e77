package sim

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

const defaultChecks = "200"

// The seed is fixed so that a failure repeats. -rapid.seed and -rapid.checks search further.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", defaultChecks)
	_ = flag.Set("rapid.nofailfile", "true")
	debug.SetGCPercent(400) // The heap is small, and nearly all that is allocated is soon garbage.
	os.Exit(m.Run())
}

func pick[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

func upTo(t *rapid.T, most int) int { return rapid.IntRange(0, most).Draw(t, "count") }

// refusal is the message of every guard, by which a refusal by `require` is known.
const refusal = "a guard does not hold"

var randomGuards = map[string]string{
	"even": "vars.n % 2 == 0", "few": "vars.n < 3", "flagged": `exists("flag")`, "busy": "len(changed()) > 0",
	"seen": `fresh("out/note")`, "listed": `checklist("out/list.md").complete`, "touched": `"flag" in changed(run.state)`,
}

func randomTransition(t *rapid.T, states []string, mayRequire bool) pairs {
	guards := slices.Sorted(maps.Keys(randomGuards))
	var p pairs
	p.add("if", pick(t, append(guards, "", "", "", "", "")...))
	if mayRequire && pick(t, true, false) {
		p.add("require", []string{pick(t, guards...), pick(t, guards...)}[:1+upTo(t, 1)])
	}
	var do []pairs
	for range upTo(t, 2) {
		do = append(do, pick(t,
			pairs{{"set", pairs{{"n", "{{ vars.n + 1 }}"}}}},
			pairs{{"write", pairs{{"path", "out/log"}, {"text", "{{ vars.n }}"}, {"append", true}}}},
			pairs{{"run", "true {{ vars.n }}"}},
			pairs{{"say", "hello"}}))
	}
	p.add("do", do)
	if len(p) == 0 || upTo(t, 3) < 3 {
		p.add("to", pick(t, states...))
	}
	return p
}

func randomHandlers(t *rapid.T, states []string, events ...string) pairs {
	var on pairs
	for _, event := range events {
		var transitions []pairs
		for range pick(t, 0, 1, 1, 2) {
			transitions = append(transitions, randomTransition(t, states, event != "flow.pass" && event != "flow.fail"))
		}
		on.add(event, transitions)
	}
	return on
}

var randomEvents = []string{"go", "ok", flow.Stop, flow.BeforeTool, flow.AfterTool, flow.Prompt}

func randomFlow(t *rapid.T, name, child string) (source string, states []string) {
	for i := range 2 + upTo(t, 3) {
		states = append(states, fmt.Sprint("s", i))
	}
	all := append(slices.Clone(states), "won", "lost")
	bodies := pairs{{"won", pairs{{"final", flow.Pass}}}, {"lost", pairs{{"final", flow.Fail}}}}
	for i, state := range states {
		// Mostly forwards, so that some states stand between others.
		near := all[max(i-1, 0):min(i+2, len(all))]
		near = pick(t, near, near, near, all)
		events := []string{pick(t, randomEvents[2:]...), pick(t, randomEvents[:2]...)}
		var body pairs
		if child != "" && upTo(t, 3) == 3 {
			body, events = pairs{{"flow", child}}, append(events, "flow.pass", "flow.fail")
		}
		on := randomHandlers(t, near, events...)
		// With no other way out, a nested end that is taken without a move ends the flow.
		if len(events) > 2 && pick(t, true, false) {
			on = append(randomHandlers(t, near, "flow.fail"), pair{"flow.pass", []pairs{randomTransition(t, all[i+1:i+2], false)}})
		} else {
			on = append(on, pair{"next", all[i+1]})
		}
		body.add("on", on)
		if upTo(t, 4) == 4 {
			body.add("always", pairs{{"if", pick(t, "flagged", "busy", "even")}, {"to", pick(t, near...)}})
		}
		body.add("stop", pick(t, "", flow.StopBlock))
		bodies = append(bodies, pair{state, body})
	}
	top := pairs{
		{"name", name}, {"vars", pairs{{"n", 0}}}, {"artifacts", []string{"out/**"}}, {"events", pairs{{"ok", pairs{{"by", "human"}}}}},
		{"guards", sortedPairs(randomGuards, func(expr string) any { return pairs{{"expr", expr}, {"message", refusal}} })},
		{"initial", states[0]}, {"states", bodies},
	}
	if upTo(t, 2) == 2 {
		top.add("on", randomHandlers(t, all, pick(t, randomEvents...)))
	}
	return block(top, ""), all
}

func randomStep(t *rapid.T) step {
	file := edit{path: pick(t, "flag", "src/work", "out/note", "out/list.md"), text: pick(t, nil, new("- [ ] a\n"), new("- [x] a\n"))}
	return pick(t,
		step{verb: verbFire, event: engine.Event{Name: pick(t, "go", "go", "ok", "unknown")}},
		step{verb: verbFire, event: engine.Event{Name: "next"}},
		step{verb: verbApprove, event: engine.Event{Name: "ok", Human: true}},
		step{verb: verbStop, event: engine.Event{Name: flow.Stop}},
		step{verb: verbPrompt, event: engine.Event{Name: flow.Prompt, Text: pick(t, "ok", "hello")}},
		step{verb: verbEvent, event: engine.Event{Name: pick(t, flow.BeforeTool, flow.AfterTool), Kind: engine.KindWrite, Writes: []string{file.path}}},
		step{facts: facts{files: []edit{file}}},
		step{facts: facts{files: []edit{file}}},
	)
}

// randomScenario gives a flow the first of a few random invariants that can be proved of it.
func randomScenario(t *rapid.T) (*Scenario, map[string]string) {
	inner, _ := randomFlow(t, "inner", "")
	outer, states := randomFlow(t, "outer", "inner")
	var invariants []string
	for range 4 {
		via := 1 + upTo(t, len(states)-3)
		invariants = append(invariants, fmt.Sprintf("invariants: [{ reach: %s, only_via: %s }]\n", pick(t, states[via+1:]...), states[via]))
	}
	var problem error
	for _, invariant := range append(invariants, "") {
		sources := map[string]string{"outer": outer + invariant, "inner": inner}
		program, err := flowsOf(sources).Load("outer")
		if problem = err; err == nil {
			t.Logf("outer:\n%s%s\ninner:\n%s", outer, invariant, inner)
			s := &Scenario{program: program, start: step{verb: verbStart, event: engine.Event{Name: engine.RunStart}}}
			for range 10 + upTo(t, 30) {
				s.steps = append(s.steps, randomStep(t))
			}
			return s, sources
		}
	}
	t.Skip(problem)
	return nil, nil
}

func TestARefusalByRequireChangesNothing(t *testing.T) {
	refusals := 0
	rapid.Check(t, func(t *rapid.T) {
		s, _ := randomScenario(t)
		p := s.inMemory()
		p.play(s.start)
		facts := func() []any {
			all := []any{p.run.Path(), p.run.Status, maps.Clone(p.project.(*memory).files)}
			for _, frame := range p.run.Frames {
				all = append(all, maps.Clone(frame.Vars))
			}
			return all
		}
		for _, next := range s.steps {
			before := facts()
			played := p.play(next)
			for _, e := range played.Events {
				if slices.ContainsFunc(e.Checks, func(c engine.Check) bool { return c.Key == "require" && !c.Held }) {
					refusals++
					if diff := cmp.Diff(before, facts()); diff != "" || len(played.Ran) > 0 {
						t.Fatalf("%sran %q and changed (-before +after):\n%s", played, played.Ran, diff)
					}
				}
			}
		}
	})
	if refusals < 100 {
		t.Errorf("only %d events were refused, which shows too little", refusals)
	}
}

func TestNoRunBreaksAProvedInvariant(t *testing.T) {
	reached := 0
	rapid.Check(t, func(t *rapid.T) {
		s, _ := randomScenario(t)
		p := s.inMemory()
		var entered []string
		for _, next := range slices.Concat([]step{s.start}, s.steps) {
			for _, e := range p.play(next).Events {
				for _, move := range e.Moves {
					if move.Flow == "outer" {
						entered = append(entered, move.To)
					}
				}
			}
		}
		// A nested flow's end can end the run with no move.
		entered = append(entered, map[string]string{flow.Pass: "won", flow.Fail: "lost"}[p.run.Outcome])
		for _, invariant := range s.program.Flow("outer").Invariants {
			if at := slices.Index(entered, invariant.Reach); at >= 0 {
				if reached++; !slices.Contains(entered[:at], invariant.OnlyVia) {
					t.Fatalf("%s was reached without %s: %v", invariant.Reach, invariant.OnlyVia, entered)
				}
			}
		}
	})
	if reached < 20 {
		t.Errorf("only %d runs reached a guarded state, which shows too little", reached)
	}
}

func TestAnyTextSurvivesAScenarioFile(t *testing.T) {
	loader := flowsOf(map[string]string{"f": "name: f\ninitial: a\nstates: { a: { final: pass } }"})
	program, err := loader.Load("f")
	if err != nil {
		t.Fatal(err)
	}
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"\n", "\n\n", " ", "\t", "\r\n", "# ", ": ", "- ", "---", "null", "1e3", "word", `\`, `"`, "{{ x }}", "a long line that takes a value past the width at which it is still written in quotes, with some to spare\n",
	}))
	rapid.Check(t, func(t *rapid.T) {
		content := ""
		for range upTo(t, 6) {
			content += pieces.Draw(t, "piece")
		}
		s := &Scenario{program: program, steps: []step{
			{verb: verbWrite, edits: []edit{{"file", &content}, {"gone", nil}}},
			{verb: verbPrompt, event: engine.Event{Text: content}},
		}}
		again, err := Read("s.yaml", []byte(s.YAML()), loader)
		if err != nil {
			t.Fatalf("%v\n%s", err, s.YAML())
		}
		if file, prompt := *again.steps[0].edits[0].text, again.steps[1].event.Text; file != content || prompt != content {
			t.Fatalf("%q came back as %q and %q from\n%s", content, file, prompt, s.YAML())
		}
	})
}
