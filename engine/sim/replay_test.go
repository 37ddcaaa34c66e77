package sim

import (
	"flag"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
)

// Random flows are run for real, with edits that hooks see and edits that they do not.
func TestARealRunBecomesAScenarioThatPasses(t *testing.T) {
	isolateGit(t)
	if checks := flag.Lookup("rapid.checks").Value; checks.String() == defaultChecks {
		_ = checks.Set("15") // each takes many git processes
		defer func() { _ = checks.Set(defaultChecks) }()
	}
	rapid.Check(t, func(random *rapid.T) {
		s, sources := randomScenario(random)
		d := onDisk(t, &Scenario{program: s.program, start: step{facts: facts{files: []edit{{"flag", new("first")}}}}}).project.(*disk)
		builtin := fstest.MapFS{}
		for name, source := range sources {
			builtin[name+".yaml"] = &fstest.MapFile{Data: []byte(source)}
		}
		live := func() *runner.Runner {
			return &runner.Runner{Library: library, Builtin: builtin, Dir: d.root, Session: "one"}
		}
		if started, err := live().Start("outer", nil); err != nil || started.Outcome.Decision != "" {
			random.Skip("its `always` transitions never settle")
		}
		hook := func(event engine.Event) engine.Decision {
			result, err := live().Hook(runner.HookCall{Event: event, Session: "one", Dir: d.root})
			if err != nil {
				random.Fatal(err)
			}
			return result.Outcome.Decision
		}
		for _, next := range s.steps {
			switch {
			case len(next.files) > 0:
				file := next.files[0]
				call := engine.Event{Name: flow.BeforeTool, Tool: "Write", Kind: engine.KindWrite, Writes: []string{file.path}}
				if pick(random, true, false) {
					d.set(file.path, file.text)
				} else if hook(call) != engine.Refuse {
					d.set(file.path, file.text)
					call.Name = flow.AfterTool
					hook(call)
				}
				time.Sleep(5 * time.Millisecond) // past a tick of the file system's clock
			case strings.HasPrefix(next.event.Name, flow.HookPrefix):
				hook(next.event)
			default:
				_, _ = live().Send(next.event) // a run that is over takes none
			}
		}
		view, err := live().View()
		if err != nil {
			random.Fatal(err)
		}
		replayed, err := Replay(view)
		if err != nil {
			random.Fatal(err)
		}
		again, err := Read("run.yaml", []byte(replayed.YAML()), live().Loader())
		if err != nil {
			random.Fatalf("%v\n%s", err, replayed.YAML())
		}
		if result := again.Play(); !result.Passed {
			random.Fatalf("%s\n%s", replayed.YAML(), transcript(result))
		}
	})
}
