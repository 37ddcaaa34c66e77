package runner_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
)

func jobSaying(words string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("initial: a\nstates:\n  a: { instructions: " + words + ", on: { hook.stop: b } }\n  b: { instructions: " + words + " }\n")}
}

func TestOnlyAnUnmovedRunTakesUpNewBuiltins(t *testing.T) {
	root := t.TempDir()
	configure := func(text string) {
		if err := os.MkdirAll(filepath.Join(root, ".flowgate"), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, ".flowgate", "config.yaml"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	builtin := fstest.MapFS{"job.yaml": jobSaying("First")}
	send := func(event string) engine.Outcome {
		r := &runner.Runner{Library: func() *flow.Library { return &flow.Library{} }, Builtin: builtin, Dir: root, Session: "one"}
		result, err := r.Hook(runner.HookCall{Session: "one", Dir: root, Event: engine.Event{Name: event}})
		if err != nil {
			t.Fatal(err)
		}
		return result.Outcome
	}
	prompt := func(toAgent, toPerson string) {
		t.Helper()
		got := send(flow.Prompt)
		if !strings.Contains(got.ToAgent, toAgent) || !strings.Contains(got.ToPerson, toPerson) || toPerson == "" && got.ToPerson != "" {
			t.Fatalf("told the agent %q and the person %q, want %q and %q", got.ToAgent, got.ToPerson, toAgent, toPerson)
		}
	}
	configure("default: job")
	prompt("First", "")
	builtin["released/1/job.yaml"], builtin["job.yaml"] = builtin["job.yaml"], jobSaying("Second")
	prompt("Second", "")

	send(flow.Stop)
	builtin["released/2/job.yaml"], builtin["job.yaml"] = builtin["job.yaml"], jobSaying("Third")
	prompt("Second", "")
	configure("default: job\nstop_limit: 4")
	prompt("Second", "applied the edit")

	delete(builtin, "released/2/job.yaml")
	prompt("Second", "")
	configure("default: job\nstop_limit: 5")
	prompt("Second", "built-in flows that this flowgate does not have")
}
