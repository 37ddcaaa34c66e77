package flows_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/flowgate/flowgate/actions"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
	"github.com/flowgate/flowgate/flows"
	"github.com/flowgate/flowgate/guards"
)

func loaderAt(root string) flow.Loader {
	return flow.Loader{Library: &flow.Library{Functions: guards.Functions(), Actions: actions.All()}, Root: root, Builtin: flows.Builtin()}
}

// cache has the flows that scenarios name, for all tests.
var cache sim.Cache

// builtIn is the loader of a project with nothing of its own.
func builtIn() flow.Loader { return loaderAt("no-project") }

var builtInPrograms = sync.OnceValue(func() map[string]func() (*flow.Program, error) {
	programs := map[string]func() (*flow.Program, error){}
	for _, name := range builtIn().Names() {
		programs[name] = sync.OnceValues(func() (*flow.Program, error) { return builtIn().Load(name) })
	}
	return programs
})

// loadBuiltIn is builtIn().Load, done once for each name.
func loadBuiltIn(name string) (*flow.Program, error) { return builtInPrograms()[name]() }

// play plays the scenarios that match a pattern, which must pass.
func play(t *testing.T, loader flow.Loader, pattern string) (results []sim.Result) {
	files, _ := filepath.Glob(pattern)
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		scenario, err := cache.Read(file, data, loader)
		if err != nil {
			t.Error(err)
			continue
		}
		result := scenario.Play()
		results = append(results, result)
		last := result.Steps[len(result.Steps)-1]
		for _, failure := range last.Failures {
			t.Errorf("%s\n%s", failure, last)
		}
	}
	return results
}

// playAll plays a folder's scenarios, which must reach all of the named flow.
func playAll(t *testing.T, loader flow.Loader, folder, name string) []sim.Result {
	results := play(t, loader, filepath.Join(folder, "*.yaml"))
	all := sim.Cover(results)
	at := slices.IndexFunc(all, func(c sim.Coverage) bool { return c.Flow == name })
	if at < 0 {
		t.Fatalf("no scenario in %s starts %s", folder, name)
	}
	for _, gap := range slices.Concat(all[at].States.Missed, all[at].Transitions.Missed) {
		// What everyday takes from triage is reached by triage's scenarios.
		if name == "everyday" && strings.HasSuffix(gap.Pos.File, "/triage.yaml") {
			continue
		}
		// Only a project with its own copy of direct gets there, which a script tests.
		if strings.Contains(gap.What, "direct_is_a_copy") || strings.Contains(gap.What, "copy of direct") {
			continue
		}
		t.Errorf("%s: not reached: %s", gap.Pos, gap.What)
	}
	return results
}

func TestScenariosReachAllOfEachBuiltInFlow(t *testing.T) {
	t.Parallel()
	var all []sim.Result
	folders, _ := filepath.Glob(filepath.Join("scenarios", "*"))
	for _, name := range builtIn().Names() {
		folders = append(folders, filepath.Join("scenarios", name))
	}
	slices.Sort(folders)
	folders, played := slices.Compact(folders), 0
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			all, played = append(all, playAll(t, builtIn(), folder, filepath.Base(folder))...), played+1
		})
	}
	// A guard may be false only under another flow, which extends or nests its own, so this needs every folder.
	if played < len(folders) {
		return
	}
	for _, coverage := range sim.Cover(all) {
		for _, gap := range coverage.Guards.Missed {
			t.Errorf("%s: %s is never false in %s", gap.Pos, gap.What, coverage.Flow)
		}
	}
}

func TestScenariosReachAllOfEachCustomization(t *testing.T) {
	t.Parallel()
	for example, name := range map[string]string{
		"ship": "ship", "release": "release", "migration": "migration", "strict-checklist": "checklist", "subagents": "subagents",
	} {
		root := filepath.Join("..", "examples", example)
		t.Run(example, func(t *testing.T) { playAll(t, loaderAt(root), filepath.Join(root, ".flowgate", "scenarios"), name) })
	}
}
