// Package testdiff compares a test suite with how it stood earlier: which tests
// broke, which were added, edited, removed or skipped, and whether anything that
// decides how they run has changed. It does no I/O of its own.
//
// There are two kinds of evidence. The text of the changed files shows edits,
// and needs no runner. The ids that a runner lists show what really ran,
// whatever the cause.
package testdiff

import (
	"slices"

	"github.com/flowgate/flowgate/engine/world"
)

// Text is a file at one moment.
type Text struct {
	// Known is false for a file that existed but whose text was not kept, or is huge.
	Exists, Known bool
	Content       string
}

// Input is what is known of the project at the two moments.
type Input struct {
	// Files are the changed files that are the agent's, sorted.
	Files []string
	// Others are the files that others changed since Was was recorded.
	Others []string
	// Before and After give any project file, when the work began and now. They
	// may start git, so they are asked only for what is needed.
	Before, After func(path string) Text
	// TestFiles are globs for the tests and their fixtures.
	TestFiles []string
	// Commands are the test commands.
	Commands []world.Command
	// Was and Now have no Status where there is no such result.
	Was, Now world.TestResult
}

// Diff is what changed. Its lists are sorted, and never nil.
type Diff struct {
	// These hold the runner's ids.
	Broke, Mended, StillFailing []string
	// These are for people: "TestAdd (add_test.go)", or a runner's id where no
	// file is known. A test is in one of them at most.
	Added, Edited, Removed, Skipped []string
	// AddedSkipped are those of Added that the runner skipped.
	AddedSkipped []string
	// Setup holds the paths among Files whose change alters how tests run.
	Setup []string
}

func sorted(list []string) []string {
	list = append([]string{}, list...)
	slices.Sort(list)
	return slices.Compact(list)
}

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, list := range lists {
		for _, item := range list {
			set[item] = true
		}
	}
	return set
}
