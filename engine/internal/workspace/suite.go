package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/testrun"
	"github.com/flowgate/flowgate/internal/text"
)

// suites splits the test commands into tasks, each with results and a baseline
// of its own: one for all that have no `when`, and one for each that has.
func (w *Workspace) suites() []task {
	configured := w.options.Commands["test"]
	always := task{Root: w.root(), Tests: true, Shared: true}
	var suites []task
	for _, command := range configured {
		if command.When == "" {
			always.Commands = append(always.Commands, command)
		} else {
			suites = append(suites, task{Root: w.root(), Tests: true, Shared: true, Commands: []world.Command{command}})
		}
	}
	if len(always.Commands) > 0 || len(configured) == 0 {
		suites = slices.Insert(suites, 0, always)
	}
	return suites
}

func covers(command world.Command, paths []string) bool {
	return command.When == "" || len(glob.Outside(paths, strings.Split(command.When, "\n"))) < len(paths)
}

func (t task) covers(paths []string) bool {
	return len(t.Commands) == 0 || covers(t.Commands[0], paths)
}

// changedFor lists the changed work files, if a command has a `when` to match them with.
func (w *Workspace) changedFor(commands []world.Command, artifacts []string) ([]string, error) {
	if !slices.ContainsFunc(commands, func(command world.Command) bool { return command.When != "" }) {
		return nil, nil
	}
	changed, err := w.Changed(w.options.Start)
	return glob.Outside(changed, artifacts), err
}

// dueSuites are those that cover a changed file. Before any change all are due,
// since a flow that runs the tests then wants to know how they all stand. The
// others are settled if they ran at that time.
func (w *Workspace) dueSuites(artifacts []string) (due []task, settled []world.TestResult, err error) {
	changed, err := w.changedFor(w.options.Commands["test"], artifacts)
	for _, suite := range w.suites() {
		if len(changed) == 0 || suite.covers(changed) {
			due = append(due, suite)
		} else if before := w.runBaseline(suite); before != nil && before.Fresh {
			settled = append(settled, before.Tests)
		}
	}
	return due, settled, err
}

// Tests gives the result of the suite or of one test, if one is at hand.
func (w *Workspace) Tests(name string, artifacts []string) (world.TestResult, error) {
	if name == "" {
		return w.wholeSuite(artifacts, false)
	}
	due, _, err := w.dueSuites(artifacts)
	if err != nil || len(due) == 0 {
		return testrun.Join(nil), err
	}
	one := task{Tests: true, Shared: true, Only: name}
	for _, suite := range due {
		one.Commands = append(one.Commands, suite.Commands...)
	}
	result, err := w.obtain(request{task: one, label: fmt.Sprintf("tests(%q)", name), artifacts: artifacts})
	return result.Tests, err
}

// TestsAgain runs a second time the parts of the suite that did not pass.
func (w *Workspace) TestsAgain(artifacts []string) (world.TestResult, error) {
	return w.wholeSuite(artifacts, true)
}

func (w *Workspace) wholeSuite(artifacts []string, again bool) (world.TestResult, error) {
	due, results, err := w.dueSuites(artifacts)
	if err != nil {
		return world.TestResult{}, err
	}
	for _, suite := range due {
		found, err := w.obtain(request{task: suite, label: "tests()", artifacts: artifacts})
		if err == nil && again && !found.passed() {
			second := suite
			second.Again = true
			found, err = w.obtain(request{task: second, label: "tests(), a second time", artifacts: artifacts, after: found.Started})
		}
		if err == nil {
			err = w.account(suite, found, artifacts)
		}
		if err != nil {
			return world.TestResult{}, err
		}
		results = append(results, found.Tests)
	}
	return testrun.Join(results), nil
}

// TestsWith is Tests for a command line that is not in the config.
func (w *Workspace) TestsWith(command world.Command, artifacts []string) (world.TestResult, error) {
	label := "`" + text.Line(command.Run, 80) + "`"
	result, err := w.obtain(request{task: task{Commands: []world.Command{command}, Tests: true}, label: label, artifacts: artifacts})
	return result.Tests, err
}

// suiteRewrites reports whether running the tests changes a file, so that a
// change during the agent's own run of them is no work.
func (w *Workspace) suiteRewrites(path string) bool {
	if w.rewritten == nil {
		w.rewritten = map[string]bool{}
		for _, suite := range w.suites() {
			if last := w.sharedJob(suite).result(); last != nil {
				for name := range last.Rewrote {
					w.rewritten[name] = true
				}
			}
		}
	}
	return w.rewritten[path]
}
