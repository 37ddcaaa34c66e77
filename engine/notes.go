package engine

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// note adds a line to the receipt, once.
func (s *step) note(line string) {
	const mostNotes, mostBytes = 100, 600
	line = text.Line(text.Printable(line), mostBytes)
	if notes := s.run.Receipt.Notes; line != "" && len(notes) < mostNotes && !slices.Contains(notes, line) {
		s.run.Receipt.Notes = append(slices.Clip(notes), line)
	}
}

// noteList notes some names under a heading, which has an "s" to add at each "(s)" if they are several.
func (s *step) noteList(heading string, names []string) {
	const mostShown = 10
	if len(names) == 0 || heading == "" {
		return
	}
	plural := ""
	if len(names) > 1 {
		plural = "s"
	}
	s.note(strings.ReplaceAll(heading, "(s)", plural) + ": " + text.List(names, mostShown))
}

// writeReceipt adds what is noted for every flow, at the end of a run. It runs no command.
func (s *step) writeReceipt() {
	const mostListed = 100
	if s.run.Start == "" {
		s.leftNothing = s.run.Default && s.run.Outcome == flow.Pass && len(s.run.Receipt.Notes) == 0
		return
	}
	artifacts, receipt := s.artifacts(), &s.run.Receipt
	all, err := s.world.Authored(s.run.Start)
	done, _ := s.authored(s.run.Start, artifacts)
	paths := pathsOf(done.Files, nil)
	if err == nil {
		receipt.Counted, receipt.Files, receipt.Paths = true, len(paths), paths[:min(len(paths), mostListed)]
		err = s.noteTests(paths, artifacts)
	}
	s.noteList("Changed by a script although writing there is denied", pathsOf(all.Files, func(file world.AuthoredFile) bool { return file.Denied }))
	s.noteList("Not checked, in another worktree", all.Elsewhere)
	if err == nil {
		err = s.listCommits(mostListed)
	}
	if err != nil {
		s.note("The receipt is incomplete: " + err.Error())
	}
	s.leftNothing = s.run.Default && s.run.Outcome == flow.Pass && len(all.Files)+len(receipt.Notes)+len(receipt.Commits) == 0
}

func (s *step) listCommits(most int) error {
	receipt := &s.run.Receipt
	commits, err := s.world.Commits(s.run.Start)
	for _, commit := range commits {
		if commit.Own && len(receipt.Commits) < most {
			receipt.Commits = append(receipt.Commits, ReceiptCommit{SHA: commit.SHA, Subject: text.Printable(commit.Subject)})
		}
	}
	if err == nil {
		receipt.Branch, err = s.world.Branch()
	}
	return err
}

func (s *step) noteTests(paths, artifacts []string) error {
	last, current := s.lastTests(artifacts)
	if !current {
		last = world.TestResult{}
	}
	if len(paths) == 0 && !current {
		return nil
	}
	before, err := s.world.TestBaseline(artifacts)
	if err != nil {
		return err
	}
	compared := last
	if !s.tests.Whole {
		// A line of the flow's own may run any part of the suite.
		compared = world.TestResult{}
	}
	changes, suspects, err := s.compareTests(before, compared, artifacts)
	if err != nil {
		return err
	}
	s.run.Receipt.Tests = TestSummary{Status: last.Status, Passed: len(last.Passed), Failed: len(last.Failed), Added: len(changes.Added)}

	s.noteList("Passed only after the tests or their runner were changed", changes.Bent)
	if changes.Doubtful {
		s.noteList("Newly failing, perhaps not because of this work", changes.Broke)
	} else {
		s.noteList("Failing", except(last.Failed, changes.StillFailing))
	}
	if code := s.code(paths, artifacts); len(code) > 0 {
		s.noteList(lackOfProof(last), code)
	}
	s.noteList("Test(s) removed", changes.Removed)
	s.noteList("Test(s) skipped", changes.Skipped)
	s.noteList("Existing test(s) edited", changes.Edited)
	s.noteList("Changed how tests run", changes.Setup)
	s.noteList("Failed, and tests were edited before it passed", suspects)
	s.noteList("Failing since before", changes.StillFailing)
	s.noteList("Flaky", changes.Flaky)
	return nil
}

// lackOfProof says why a result does not vouch for changed code, or "" if it does.
func lackOfProof(result world.TestResult) string {
	switch result.Status {
	case "", world.TestsEmpty:
		return "Code changed with no test run"
	case world.TestsNoRunner:
		return "Code changed, and no test runner was found"
	case world.TestsBroken:
		return "Code changed, and the tests do not compile or load"
	case world.TestsTimeout:
		return "Code changed, and the tests ran out of time"
	case world.TestsFailed:
		if len(result.Failed) == 0 {
			return "Code changed, and the tests fail"
		}
	}
	return ""
}

// unmentionedFailures names the tests that the run has broken, unless a message has them already.
func (s *step) unmentionedFailures(message string) string {
	const mostShown = 5
	last, current := s.lastTests(s.artifacts())
	if !current || len(last.Failed) == 0 || !s.tests.Whole {
		return ""
	}
	before, _ := s.world.TestBaseline(s.artifacts())
	broke := except(last.Failed, before.Result.Failed)
	if len(broke) == 0 || strings.Contains(message, broke[0]) {
		return ""
	}
	return "Failing: " + text.List(broke, mostShown)
}
