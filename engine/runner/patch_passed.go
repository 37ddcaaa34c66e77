package runner

import (
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/secrets"
	"github.com/flowgate/flowgate/internal/text"
)

// A run's test results name nearly the same tests again and again, too far apart
// for gzip to notice. So each long list is stored as a patch on the one before it.

// passedPatch is the passing tests of one result, one to a line.
type passedPatch struct {
	// Of is "before", "again", or "tests " and a key of Evidence.Tests.
	Of    string  `json:"of"`
	Patch []piece `json:"patch"`
}

// lastPassed is what the latest list is filed under among the artifacts. No path is empty.
const lastPassed = ""

// changeResults lets a function change each test result, in a fixed order.
func (e *Evidence) changeResults(change func(of string, result *world.TestResult)) {
	change("before", &e.TestsBefore)
	e.Tests = maps.Clone(e.Tests)
	for _, key := range slices.Sorted(maps.Keys(e.Tests)) {
		result := e.Tests[key]
		change("tests "+key, &result)
		e.Tests[key] = result
	}
	change("again", &e.TestsAgain)
}

func (stored *storedEntry) patchPassed(run storedRun, seen map[string]string, after *store.Record) {
	var last string
	stored.Read.changeResults(func(of string, result *world.TestResult) {
		list := strings.Join(result.Passed, "\n") + "\n"
		if len(list) < fewestPatchedBytes || len(list) > mostArtifactBytes {
			return
		}
		// Masking could take lines away later, and a name may have a line break of its own.
		if list = secrets.Mask(list); strings.Count(list, "\n") != len(result.Passed) {
			return
		}
		if last == "" {
			if old := run.Artifact(lastPassed); text.Digest(old) == seen[lastPassed] {
				last = string(old)
			}
		}
		stored.Passed = append(stored.Passed, passedPatch{of, makePatch(last, list)})
		last, result.Passed = list, nil
	})
	if last != "" {
		run.SaveArtifact(lastPassed, []byte(last))
		put(&after.Seen, lastPassed, text.Digest(last))
	}
}

func (texts artifactTexts) restorePassed(stored *storedEntry) {
	lists := map[string][]string{}
	for _, passed := range stored.Passed {
		var last string
		if texts[lastPassed] != nil {
			last = *texts[lastPassed]
		}
		list, fits := applyPatch(last, passed.Patch)
		if texts[lastPassed] = &list; fits {
			lists[passed.Of] = strings.Split(strings.TrimSuffix(list, "\n"), "\n")
		}
	}
	stored.Read.changeResults(func(of string, result *world.TestResult) {
		if list, isPatched := lists[of]; isPatched {
			result.Passed = list
		}
	})
}
