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
}

// findings is what the runners of one command line reported.
type findings struct {
	cases []testCase
	// broken: something did not compile or load.
	broken bool
	// missing: the runner itself is not installed.
	missing bool
	// nothing: the runner said that it found no test, which explains a failure.
	nothing bool
	// notes end the tail.
	notes []string
}

func (f *findings) add(id string, outcome outcome) { f.cases = append(f.cases, testCase{id, outcome}) }

func (f *findings) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

func (f *findings) has(id string) bool {
	return slices.ContainsFunc(f.cases, func(c testCase) bool { return c.id == id })
}

func (f *findings) some(outcome outcome) bool {
	return slices.ContainsFunc(f.cases, func(c testCase) bool { return c.outcome == outcome })
}

// judge gives the status, keeping only the cases that a name asks for: runners
// filter loosely or not at all.
func (f *findings) judge(exit process.Exit, name string) string {
	explained := exit.Code == 0 || f.some(failed) || f.broken || f.nothing && !f.some(passed)
	if name != "" {
		f.cases = slices.DeleteFunc(f.cases, func(c testCase) bool { return !answersTo(c.id, name) })
		f.broken = f.broken && !f.has(name)
		// One test alone cannot meet a threshold on coverage.
		explained = explained || len(f.cases) > 0
	}
	switch plain := byExitCode(exit); {
	case plain == world.TestsTimeout:
		return plain
	case f.missing && len(f.cases) == 0:
		return world.TestsNoRunner
	case f.broken:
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
