package engine

import (
	"errors"
	"slices"

	"github.com/flowgate/flowgate/engine/world"
)

// TestLog is what a run has seen of the tests.
type TestLog struct {
	// At is the project when tests last ran, and Status is their result.
	At     world.Snapshot `json:"at,omitempty"`
	Status string         `json:"status,omitempty"`
	// These are keys of World.Kept for that result's ids.
	Passed  string `json:"passed,omitempty"`
	Failed  string `json:"failed,omitempty"`
	Skipped string `json:"skipped,omitempty"`
	// NotRun names the commands whose runner was not installed.
	NotRun []string `json:"not_run,omitempty"`
	// NotAllowed is set if the suite was last asked for in a project whose commands may not run.
	NotAllowed bool `json:"not_allowed,omitempty"`
	// Whole is set if it was the project's suite, not a line of the flow's own.
	Whole bool `json:"whole,omitempty"`
	// Broke holds, by the project as it then was, the key of the tests that
	// were last seen to fail newly there.
	Broke map[string]string `json:"broke,omitempty"`
	// Flaky lists the tests that passed when they were run again.
	Flaky []string `json:"flaky,omitempty"`
}

// testLog keeps a run's TestLog, and compares the suite with how it stood before.
type testLog struct{ *evaluator }

// watchedTests lets the receipt know of every test run that a flow asks for.
type watchedTests struct {
	world.World
	log testLog
}

func (w watchedTests) Tests(name string, artifacts []string) (world.TestResult, error) {
	result, err := w.World.Tests(name, artifacts)
	if err == nil {
		w.log.saw(result, name == "")
	}
	return result, err
}

func (w watchedTests) TestsWith(command world.Command, artifacts []string) (world.TestResult, error) {
	result, err := w.World.TestsWith(command, artifacts)
	if err == nil {
		w.log.saw(result, false)
	}
	return result, err
}

func (w watchedTests) Command(name string, artifacts []string) (world.CommandResult, error) {
	result, err := w.World.Command(name, artifacts)
	if err == nil && name == "test" {
		status := world.TestsFailed
		if result.OK {
			status = world.TestsPassed
		}
		w.log.saw(world.TestResult{Status: status}, false)
	}
	return result, err
}

// saw logs a result, unless the log has a better one of the same files: a
// fuller one, or the second run after a flaky failure. A log that cannot be written
// leaves the receipt saying that no test ran.
func (t testLog) saw(result world.TestResult, whole bool) {
	if t.tests.NotAllowed = false; t.run.Start == "" {
		return
	}
	if !whole || len(within(result.Failed, t.tests.Flaky)) > 0 {
		known, current := t.last(t.artifacts())
		if current && (t.tests.Whole || !whole && len(known.Passed)+len(known.Failed) > len(result.Passed)+len(result.Failed)) {
			return
		}
	}
	at, err := t.world.Snapshot()
	passed, passedErr := t.keep(result.Passed)
	failed, failedErr := t.keep(result.Failed)
	skipped, skippedErr := t.keep(result.Skipped)
	if log := &t.tests; errors.Join(err, passedErr, failedErr, skippedErr) == nil {
		log.At, log.Status, log.Whole, log.NotRun = at, result.Status, whole, result.NotRun
		log.Passed, log.Failed, log.Skipped = passed, failed, skipped
	}
}

func (t testLog) keep(list []string) (string, error) {
	if len(list) == 0 {
		return "", nil
	}
	return t.world.Keep(slices.Compact(slices.Sorted(slices.Values(list))))
}

func (t testLog) kept(key string) []string {
	if key == "" {
		return nil
	}
	list, _ := t.world.Kept(key)
	return list
}

// last gives the logged result, and whether no code has changed since.
func (t testLog) last(artifacts []string) (result world.TestResult, current bool) {
	log := t.tests
	if log.At == "" {
		return result, false
	}
	changed, err := t.world.Changed(log.At)
	result = world.TestResult{Status: log.Status, Passed: t.kept(log.Passed), Failed: t.kept(log.Failed), Skipped: t.kept(log.Skipped)}
	return result, err == nil && len(t.code(changed, artifacts)) == 0
}

// newFailures lists the tests that the last run of the suite found broken, if
// that still holds for the code.
func (t testLog) newFailures() []string {
	if t.tests.Failed == "" || !t.tests.Whole {
		return nil
	}
	result, current := t.last(t.artifacts())
	before, err := t.world.TestBaseline(t.artifacts())
	if !current || err != nil {
		return nil
	}
	return except(result.Failed, before.Result.Failed)
}
