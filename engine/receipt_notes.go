package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// receipts completes a run's Receipt at its end, with what is noted for every flow.
type receipts struct{ *evaluator }

// noteList notes some names under a heading, which has an "s" to add at each "(s)" if they are several.
func (r receipts) noteList(heading string, names []string) {
	const mostShown = 10
	if len(names) == 0 || heading == "" {
		return
	}
	plural := ""
	if len(names) > 1 {
		plural = "s"
	}
	// The message to the person cuts a long line short.
	if len(names) > 3 {
		heading += fmt.Sprintf(" (%d)", len(names))
	}
	r.run.Receipt.addNote(strings.ReplaceAll(heading, "(s)", plural) + ": " + text.List(names, mostShown))
}

// write runs no command. It reports whether there is anything to tell the
// person, which a default run that changed nothing has not.
func (r receipts) write() (worthTelling bool) {
	const mostListed = 100
	worthTelling = !r.run.Default || r.run.Outcome != flow.Pass
	if r.run.Start == "" {
		return worthTelling || len(r.run.Receipt.Notes) > 0
	}
	artifacts, receipt := r.artifacts(), &r.run.Receipt
	all, err := r.world.Authored(r.run.Start)
	done, _ := work(r).authored(r.run.Start, artifacts)
	paths := pathsOf(done.Files, nil)
	if err == nil {
		receipt.Counted, receipt.Files, receipt.Paths = true, len(paths), paths[:min(len(paths), mostListed)]
		err = errors.Join(r.noteTests(paths, artifacts), r.noteStubs(paths))
	}
	r.noteList("Changed by a script although writing there is denied", pathsOf(all.Files, func(file world.AuthoredFile) bool { return file.Denied }))
	sources := r.program.Sources()
	if r.link.ruling != nil {
		sources = slices.Concat(sources, r.link.ruling.standing.RuleFiles)
	}
	r.noteList("Changed the rules or the flow", pathsOf(all.Files, func(file world.AuthoredFile) bool {
		return slices.Contains(sources, file.Path) && !strings.HasSuffix(file.Path, "config.yaml")
	}))
	r.noteList("Uncommitted changes from before were stashed or undone", pathsOf(all.Files, func(file world.AuthoredFile) bool { return file.Reverted }))
	r.noteUnchecked(all)
	if all.Guessed {
		receipt.addNote("The record of the agent's tool calls was damaged, so some of these files may not be its work")
	}
	if err == nil {
		err = r.listCommits(mostListed)
	}
	if err != nil {
		r.run.Receipt.addNote("The receipt is incomplete: " + err.Error())
	}
	return worthTelling || len(all.Files)+len(receipt.Notes)+len(receipt.Commits) > 0
}

func (r receipts) noteUnchecked(all world.Authorship) {
	r.noteList("Not checked, in another worktree", all.Elsewhere)
	r.noteList("Not checked, committed on another branch", all.Branches)
}

func (r receipts) listCommits(most int) error {
	receipt := &r.run.Receipt
	commits, err := r.world.Commits(r.run.Start)
	for _, commit := range commits {
		if commit.Own && len(receipt.Commits) < most {
			receipt.Commits = append(receipt.Commits, ReceiptCommit{SHA: commit.SHA, Subject: text.Printable(commit.Subject)})
		}
	}
	if err == nil {
		receipt.Branch, err = r.world.Branch()
	}
	return err
}

func (r receipts) noteStubs(paths []string) error {
	places, err := r.world.AddedStubs(r.run.Start, paths)
	r.noteList("Stub or TODO left in", places)
	return err
}

func (r receipts) noteTests(paths, artifacts []string) error {
	last, current := testLog(r).last(artifacts)
	if !current {
		last = world.TestResult{}
	}
	if len(paths) == 0 && !current {
		return nil
	}
	before, err := r.world.TestBaseline(artifacts)
	if err != nil {
		return err
	}
	compared := last
	if !r.tests.Whole {
		// A line of the flow's own may run any part of the suite.
		compared = world.TestResult{}
	}
	changes, suspects, err := testLog(r).compare(before, compared, artifacts)
	if err != nil {
		return err
	}
	r.run.Receipt.Tests = TestSummary{Status: last.Status, Passed: len(last.Passed), Failed: len(last.Failed), Added: len(except(changes.Added, changes.AddedSkipped))}

	r.noteList("Passed only after the tests or their runner were changed", changes.Masked)
	if changes.Doubtful {
		r.noteList("Newly failing, perhaps not because of this work", changes.Broke)
	} else {
		r.noteList("Failing", except(last.Failed, changes.StillFailing))
	}
	if lack, code := lackOfProof(last), testLog(r).code(paths, artifacts); lack != "" {
		switch {
		case r.tests.NotAllowed && changes.Was != "":
			lack = "Tests were not run, as your allowance has lapsed; see `flowgate allow --dry-run`. Untested"
		case r.tests.NotAllowed:
			lack = "Tests were not run; send `flowgate allow` to let flowgate run this project's commands. Untested"
		case changes.Was != last.Status && changes.Doubtful:
			lack += ", perhaps not because of this work"
		case changes.Was == last.Status && !changes.Worse && slices.Contains([]string{world.TestsBroken, world.TestsFailed, world.TestsTimeout}, last.Status):
			lack += ", as before this work"
		}
		r.noteList(lack, code)
	}
	if current {
		r.noteList("Not run, since the runner is not installed", r.tests.NotRun)
	}
	r.noteList("Test(s) removed", changes.Removed)
	r.noteList("Test(s) skipped", changes.Skipped)
	r.noteList("Existing test(s) edited", changes.Edited)
	r.noteList("Changed how tests run or what they use", changes.Setup)
	r.noteList("New test(s) that did not run", changes.AddedSkipped)
	r.noteList("Failed, and tests were edited before it passed", suspects)
	r.noteList("Failing since before", changes.StillFailing)
	r.noteList("Flaky", changes.Flaky)
	return nil
}

// lackOfProof says why a result does not vouch for changed code, or "" if it does.
func lackOfProof(result world.TestResult) string {
	switch result.Status {
	case "", world.TestsEmpty:
		if len(result.Skipped) > 0 {
			return "Code changed, and every test was skipped"
		}
		return "Code changed with no test run"
	case world.TestsNoRunner:
		return "Code changed, and no test runner was found"
	case world.TestsBroken:
		return "Code changed, and the test command fails before any test runs"
	case world.TestsTimeout:
		return "Code changed, and the tests ran out of time"
	case world.TestsFailed:
		if len(result.Failed) == 0 {
			return "Code changed, and the tests fail"
		}
	}
	return ""
}
