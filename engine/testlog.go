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
	// Whole is set if it was the project's suite, not a line of the flow's own.
	Whole bool `json:"whole,omitempty"`
	// Broke holds, by the project as it then was, the key of the tests that
	// were last seen to fail newly there.
	Broke map[string]string `json:"broke,omitempty"`
	// Flaky lists the tests that passed when they were run again.
	Flaky []string `json:"flaky,omitempty"`
}

// watchedTests lets the receipt know of every test run that a flow asks for.
type watchedTests struct {
	world.World
	step *step
}

func (w watchedTests) Tests(name string, artifacts []string) (world.TestResult, error) {
	result, err := w.World.Tests(name, artifacts)
	if err == nil {
		w.step.sawTests(result, name == "")
	}
	return result, err
}

func (w watchedTests) TestsWith(command world.Command, artifacts []string) (world.TestResult, error) {
	result, err := w.World.TestsWith(command, artifacts)
	if err == nil {
		w.step.sawTests(result, false)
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
		w.step.sawTests(world.TestResult{Status: status}, false)
	}
	return result, err
}

// sawTests logs a result, unless the log has a fuller one of the same files. A
// log that cannot be written leaves the receipt saying that no test ran.
func (s *step) sawTests(result world.TestResult, whole bool) {
	if s.run.Start == "" {
		return
	}
	if !whole {
		if last, current := s.lastTests(s.artifacts()); current && (s.tests.Whole || len(last.Passed)+len(last.Failed) > len(result.Passed)+len(result.Failed)) {
			return
		}
	}
	at, err := s.world.Snapshot()
	passed, passedErr := s.keep(result.Passed)
	failed, failedErr := s.keep(result.Failed)
	skipped, skippedErr := s.keep(result.Skipped)
	if log := &s.tests; errors.Join(err, passedErr, failedErr, skippedErr) == nil {
		log.At, log.Status, log.Whole = at, result.Status, whole
		log.Passed, log.Failed, log.Skipped = passed, failed, skipped
	}
}

func (s *step) keep(list []string) (string, error) {
	if len(list) == 0 {
		return "", nil
	}
	return s.world.Keep(slices.Compact(slices.Sorted(slices.Values(list))))
}

func (s *step) kept(key string) []string {
	if key == "" {
		return nil
	}
	list, _ := s.world.Kept(key)
	return list
}

// lastTests gives the logged result, and whether no code has changed since.
func (s *step) lastTests(artifacts []string) (result world.TestResult, current bool) {
	log := s.tests
	if log.At == "" {
		return result, false
	}
	changed, err := s.world.Changed(log.At)
	result = world.TestResult{Status: log.Status, Passed: s.kept(log.Passed), Failed: s.kept(log.Failed), Skipped: s.kept(log.Skipped)}
	return result, err == nil && len(s.code(changed, artifacts)) == 0
}

// artifacts are those of every flow that the run is or has been in.
func (s *step) artifacts() []string {
	return union(s.run.Artifacts, s.scopeAt(s.innermost()).Artifacts())
}
