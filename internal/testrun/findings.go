package testrun

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/process"
)

// The separators in ids: after a file or package, and between nested titles.
const (
	scopeMark = "::"
	titleMark = " > "
)

// outcome is how one test ended. Of two for the same id, the greater counts.
type outcome int

const (
	skipped outcome = iota
	passed
	failed
)

type testCase struct {
	id      string
	outcome outcome
	// alias is another spelling of the id, to whose parts the test also answers.
	alias string
}

func (c testCase) answersTo(name string) bool {
	return answersTo(c.id, name) || answersTo(c.alias, name)
}

// findings is what the runners of one command line reported.
type findings struct {
	cases []testCase
	// byTest: the runner's results are read. If not, the exit code decides.
	byTest bool
	// broken: something did not compile or load, so none of its tests ran.
	broken bool
	// crashes holds the beginnings of the ids around which something failed that
	// is no test: a hook, or the process. Their passes cannot be believed.
	crashes []string
	// unreported: a runner wrote no report.
	unreported bool
	// missing: the runner itself is not installed.
	missing bool
	// nothing: the runner said that it found no test, which explains a failure.
	nothing bool
	// lowCoverage: the output complains of a threshold on coverage.
	lowCoverage bool
	// buildFailed: the output has a well-known line for code that did not load.
	buildFailed bool
	// notes end the tail.
	notes []string
}

func (f *findings) add(id string, outcome outcome) {
	f.cases = append(f.cases, testCase{id: id, outcome: outcome})
}

func (f *findings) crash(scope string) { f.crashes = append(f.crashes, scope) }

func (f *findings) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

func (f *findings) has(id string) bool {
	return slices.ContainsFunc(f.cases, func(c testCase) bool { return c.id == id })
}

func (f *findings) some(outcome outcome) bool {
	return slices.ContainsFunc(f.cases, func(c testCase) bool { return c.outcome == outcome })
}

// skipHollowParents counts a test as skipped if all its subtests were, among
// the cases from an index on. Runners report it as passed.
func (f *findings) skipHollowParents(from int) {
	cases := f.cases[from:]
	order := make([]*testCase, len(cases))
	for i := range cases {
		order[i] = &cases[i]
	}
	slices.SortStableFunc(order, func(a, b *testCase) int { return len(b.id) - len(a.id) }) // Subtests come first.
	ranInside := map[string]bool{}
	for _, c := range order {
		if ran, isParent := ranInside[c.id]; isParent && !ran && c.outcome == passed {
			c.outcome = skipped
		}
		for id := c.id; strings.Contains(id, titleMark); {
			id = id[:strings.LastIndex(id, titleMark)]
			ranInside[id] = ranInside[id] || c.outcome != skipped
		}
	}
}

// keepOnly drops what does not bear on a name, since runners filter loosely or
// not at all.
func (f *findings) keepOnly(name string) {
	for _, parent := range f.cases {
		if parent.outcome != failed || parent.answersTo(name) {
			continue
		}
		// A test that failed by itself takes its subtests with it.
		for _, scope := range []string{parent.id + "/", parent.id + titleMark} {
			inside := func(c testCase) bool { return strings.HasPrefix(c.id, scope) }
			if slices.ContainsFunc(f.cases, func(c testCase) bool { return inside(c) && c.answersTo(name) }) &&
				!slices.ContainsFunc(f.cases, func(c testCase) bool { return inside(c) && c.outcome == failed }) {
				f.crash(scope)
			}
		}
	}
	f.cases = slices.DeleteFunc(f.cases, func(c testCase) bool { return !c.answersTo(name) })
	// Any other name may also stand for tests that never got to run.
	if f.has(name) {
		f.broken = false
		f.crashes = slices.DeleteFunc(f.crashes, func(scope string) bool { return !strings.HasPrefix(name, scope) })
	}
}

// judge gives the status of the run, or of the tests that a name asks for.
func (f *findings) judge(exit process.Exit, name string) string {
	if !f.byTest {
		if plain := byExitCode(exit); plain != world.TestsFailed || !f.buildFailed {
			return plain
		}
		return world.TestsBroken
	}
	explained := exit.Code == 0 || f.some(failed) || f.broken || len(f.crashes) > 0 || f.nothing && !f.some(passed)
	vanished := f.unreported && len(f.cases) == 0 && !f.nothing
	if name != "" {
		f.keepOnly(name)
		// A few tests alone cannot meet a threshold on coverage.
		explained = explained || f.lowCoverage && len(f.cases) > 0
	}
	switch plain := byExitCode(exit); {
	case plain == world.TestsTimeout:
		return plain
	case f.missing && len(f.cases) == 0:
		return world.TestsNoRunner
	case f.broken || len(f.crashes) > 0:
		return world.TestsBroken
	case f.some(failed):
		return world.TestsFailed
	case plain == world.TestsNoRunner:
		return plain
	case !explained:
		if len(f.cases) > 0 {
			f.note("No test failed, but the command exited with code %d.", exit.Code)
		}
		return world.TestsBroken
	case vanished:
		f.note("The runner ended without writing its report.")
		return world.TestsBroken
	case f.some(passed):
		return world.TestsPassed
	case len(f.cases) > 0:
		f.note("Every test was skipped.")
	case name != "":
		f.note("No test is named %q.", name)
	default:
		f.note("No test ran.")
	}
	return world.TestsEmpty
}

func (f *findings) result(status, tail string) world.TestResult {
	worst := make(map[string]outcome, len(f.cases))
	for _, c := range f.cases {
		worst[c.id] = max(worst[c.id], c.outcome)
	}
	lists := [...][]string{skipped: {}, passed: {}, failed: {}}
	for id, outcome := range worst {
		lists[outcome] = append(lists[outcome], id)
	}
	for _, list := range lists {
		slices.Sort(list)
	}
	return world.TestResult{Status: status, Passed: lists[passed], Failed: lists[failed], Skipped: lists[skipped], Tail: tail}
}

// answersTo reports whether a name is one or more whole parts of an id, so that
// "TestAdd" names "calc::TestAdd/zero" but not "calc::TestAddAll".
func answersTo(id, name string) bool {
	scope, titles, scoped := strings.Cut(id, scopeMark)
	before, after := []string{scopeMark, titleMark, "/"}, []string{scopeMark, titleMark, "/", "["}
	if !scoped {
		before, after = append(before, ".", "#", "$"), append(after, ".", "#", "$", "(")
	}
	// Runners print nested titles with spaces, and Go a subtest's spaces as "_".
	if spaced := strings.ReplaceAll(titles, titleMark, " "); scoped && (name == spaced || name == scope+scopeMark+spaced) {
		return true
	}
	if strings.HasPrefix(titles, "Test") && strings.Contains(name, "/") && !strings.Contains(id, " ") {
		name = strings.ReplaceAll(name, " ", "_")
	}
	for from := 0; from < len(id); from++ {
		at := strings.Index(id[from:], name)
		if at < 0 {
			break
		}
		from += at
		left, right := id[:from], id[from+len(name):]
		if (left == "" || slices.ContainsFunc(before, func(mark string) bool { return strings.HasSuffix(left, mark) })) &&
			(right == "" || slices.ContainsFunc(after, func(mark string) bool { return strings.HasPrefix(right, mark) })) {
			return true
		}
	}
	return false
}

// lastPart gives what follows the last of the marks in a name.
func lastPart(name string, marks ...string) string {
	for _, mark := range marks {
		if at := strings.LastIndex(name, mark); at >= 0 {
			name = name[at+len(mark):]
		}
	}
	return name
}

func isIdentifier(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
