package flows_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
)

func loaderUnder(t *testing.T, rules string) flow.Loader {
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{flow.RulesFile: {Data: []byte("version: 1\nrules:\n  " + rules)}}); err != nil {
		t.Fatal(err)
	}
	return loaderAt(root)
}

// A scenario in which the agent brings each flow to a pass goes as written under a
// rule that its work keeps. One that it breaks holds the end.
func TestNoBuiltInFlowPassesWithARuleBroken(t *testing.T) {
	t.Parallel()
	kept := loaderUnder(t, `tidy: { require: 'none(diff().added, .text contains "DO NOT SHIP")' }`)
	broken := loaderUnder(t, `signed: { require: '"SIGNED" in authored()' }`)
	for _, name := range kept.Names() {
		// The first never ends, and the others are parts that end only inside a flow.
		if slices.Contains([]string{"guardrails", "se-folder", "se-phase"}, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			files, _ := filepath.Glob(filepath.Join("scenarios", name, "*.yaml"))
			for _, file := range files {
				data, _ := os.ReadFile(file) // Playing it reports a file that cannot be read.
				if !bytes.Contains(data, []byte("outcome: pass")) || !slices.ContainsFunc(play(t, kept, file), worksAndPasses) {
					continue
				}
				scenario, err := cache.Read(file, data, broken)
				if err != nil {
					t.Fatal(err)
				}
				steps := scenario.Play().Steps
				if last := steps[len(steps)-1]; last.Outcome == "pass" || !strings.Contains(fmt.Sprint(steps), "signed (.flowgate/rules.yaml:3)") {
					t.Errorf("%s is not held by the rule:\n%s", file, last)
				}
				if name == "pdca" && slices.ContainsFunc(steps, func(step sim.Played) bool { return slices.Contains(step.Path, "pdca.review") }) {
					t.Errorf("%s reaches the review, where nothing can be mended", file)
				}
				return
			}
			t.Error("no scenario changes a file and ends in a pass")
		})
	}
}

func worksAndPasses(result sim.Result) bool {
	worked := false
	for _, step := range result.Steps {
		if slices.ContainsFunc(step.Events, func(e sim.Exchange) bool { return e.Event.Name == engine.RunGoto }) {
			return false
		}
		worked = worked || slices.ContainsFunc(step.Events, func(e sim.Exchange) bool {
			return e.Event.Name == flow.AfterTool && len(e.Event.Writes) > 0
		})
		if step.Status == engine.Finished {
			return worked && step.Outcome == "pass"
		}
	}
	return false
}
