package testdiff

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
)

// runs is the ids that a runner listed for one test.
type runs struct{ ran, skipped []string }

func (r runs) listed() bool { return len(r.ran)+len(r.skipped) > 0 }

// withRuns adds what the runner's lists show to what the text showed.
func withRuns(in Input, tests []*test) []*test {
	if len(in.Was.Passed)+len(in.Was.Failed)+len(in.Was.Skipped) == 0 || in.Now.Status == "" {
		return tests
	}
	unwritten := assign(in.Was, in.Now, tests)
	unwritten = joinMoved(unwritten, setOf(in.Files))
	others := newExcuses(in)
	// A panic ends a Go package's run, so its other tests are missing for that reason.
	broke, _, _ := Failures(in.Was, in.Now)
	stopped := map[string]bool{}
	for _, text := range broke {
		if i := parseID(text); i.inGo {
			stopped[i.place] = true
		}
	}
	complete := wholeRun(in.Now)
	tests = append(tests, unwritten...)
	for _, t := range tests {
		inText := t.before != nil || t.after != nil
		if !t.was.listed() && !inText {
			if first := parseID(slices.Concat(t.now.ran, t.now.skipped)[0]); wholeRun(in.Was) && !others.explain(first) {
				t.verdict, t.ids = added, []string{first.test()}
			}
		}
		if t.before == nil && t.after != nil && t.now.listed() {
			t.verdict = added
		}
		if len(t.was.ran) == 0 {
			continue
		}
		first := parseID(t.was.ran[0])
		if t.verdict == removed && t.after != nil && len(t.now.ran) >= len(t.was.ran) && t.before.Name == t.after.Name && t.before.scope.file != t.after.scope.file {
			// The project's runner collects more files than most do.
			t.after.Hidden = false
			t.verdict = judge(t.before, t.after)
		}
		if t.verdict >= skipped || others.explain(first) {
			continue
		}
		ranNow, skippedBefore := setOf(t.now.ran), setOf(t.was.skipped)
		ranBefore := setOf(t.was.ran)
		fewer := len(t.now.ran) < len(t.was.ran)
		newlySkipped := keep(t.now.skipped, func(id string) bool { return ranBefore[id] || fewer && !skippedBefore[id] })
		var ids []string
		switch {
		case len(newlySkipped) > 0:
			t.verdict, ids = skipped, newlySkipped
		case !fewer || !complete || stopped[first.place]:
			continue
		case len(t.now.ran) == 0:
			t.verdict = removed
		case t.verdict == unchanged:
			t.verdict, ids = removed, keep(t.was.ran, func(id string) bool { return !ranNow[id] })
			t.ids = ids
		}
		switch {
		case inText:
		case len(t.now.ran) == 0:
			t.ids = []string{first.test()}
		default:
			t.ids = ids
		}
	}
	return tests
}

// wholeRun reports whether a result lists every test that there was.
func wholeRun(r world.TestResult) bool {
	return r.Status == "passed" || r.Status == "empty" || r.Status == "failed" && len(r.Failed) > 0
}

// assign gives each id to its test. It returns tests for the ids that no changed file accounts for.
func assign(was, now world.TestResult, tests []*test) (unwritten []*test) {
	byID := map[string]*test{}
	side := func(result world.TestResult, index *index, runsOf func(*test) *runs) {
		owner := func(text string) *runs {
			i := parseID(text)
			t := index.find(i)
			if t == nil {
				if t = byID[i.test()]; t == nil {
					t = &test{}
					byID[i.test()], unwritten = t, append(unwritten, t)
				}
			}
			return runsOf(t)
		}
		for _, text := range slices.Concat(result.Passed, result.Failed) {
			r := owner(text)
			r.ran = append(r.ran, text)
		}
		for _, text := range result.Skipped {
			r := owner(text)
			r.skipped = append(r.skipped, text)
		}
	}
	before := newIndex(tests, func(t *test) *part { return t.before })
	side(was, before, func(t *test) *runs { return &t.was })
	// An id that is in both lists stays with one test, whatever the text suggests.
	after := newIndex(tests, func(t *test) *part { return t.after })
	for _, t := range slices.Concat(tests, unwritten) {
		for _, text := range slices.Concat(t.was.ran, t.was.skipped) {
			after.known[parseID(text)] = t
		}
	}
	side(now, after, func(t *test) *runs { return &t.now })
	return unwritten
}

// joinMoved makes one test of an id that went and one that came, where the text is silent.
func joinMoved(tests []*test, changed map[string]bool) []*test {
	gone := keep(tests, func(t *test) bool { return !t.now.listed() })
	came := keep(tests, func(t *test) bool { return !t.was.listed() })
	idOf := func(t *test) id { return parseID(slices.Concat(t.was.ran, t.was.skipped, t.now.ran, t.now.skipped)[0]) }
	join := func(earlier, later *test) { earlier.now, later.now = later.now, runs{} }
	gone, came = pair(gone, came, func(t *test) string { return idOf(t).name }, join)
	// A title may be made from data, and a doc test is named after what it describes.
	pair(gone, came, func(t *test) string {
		i := idOf(t)
		if strings.Contains(i.place, "::doc::") || i.file != "" && !strings.HasSuffix(i.file, ".py") {
			return i.place
		}
		return i.test()
	}, func(earlier, later *test) {
		if i := idOf(later); i.file == "" || changed[i.file] {
			earlier.verdict, earlier.ids = edited, []string{i.test()}
		}
		join(earlier, later)
	})
	return keep(tests, func(t *test) bool { return t.was.listed() || t.now.listed() })
}
