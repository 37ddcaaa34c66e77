package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// failuresDir, in a run's folder, names the remembered results that are not
// passes. Removing it forgets them all.
const failuresDir = "failures"

// request is a step's need for the result of a task.
type request struct {
	task      task
	label     string
	artifacts []string
}

// heldResult is a result that this step has taken.
type heldResult struct {
	result *result
	cached bool
	// checked is true while it is known to fit the work files.
	checked bool
}

// Command gives the result of a configured command, if one is at hand.
func (w *Workspace) Command(name string, artifacts []string) (world.CommandResult, error) {
	commands := w.options.Commands[name]
	if len(commands) == 0 {
		w.wanted = nil
		hint := ""
		if nearest := text.Nearest(name, slices.Sorted(maps.Keys(w.options.Commands))); nearest != "" {
			hint = fmt.Sprintf(" (did you mean %q?)", nearest)
		}
		return world.CommandResult{}, fmt.Errorf("there is no command %q%s: add it under `commands` in .flowgate/config.yaml", name, hint)
	}
	result, err := w.obtain(request{task{Commands: commands}, fmt.Sprintf("command(%q)", name), artifacts})
	return result.Command, err
}

// Tests gives the result of the suite or of one test, if one is at hand.
func (w *Workspace) Tests(name string, artifacts []string) (world.TestResult, error) {
	label := "tests()"
	if name != "" {
		label = fmt.Sprintf("tests(%q)", name)
	}
	result, err := w.obtain(request{task{Commands: w.options.Commands["test"], Tests: true, Only: name}, label, artifacts})
	return result.Tests, err
}

// TestsWith is Tests for a command line that is not in the config.
func (w *Workspace) TestsWith(command world.Command, artifacts []string) (world.TestResult, error) {
	label := "`" + text.Line(command.Run, 80) + "`"
	result, err := w.obtain(request{task{Commands: []world.Command{command}, Tests: true}, label, artifacts})
	return result.Tests, err
}

func (w *Workspace) obtain(r request) (result, error) {
	w.wanted = nil
	r.task.Root = w.root()
	key := r.task.key()
	held := w.held[key]
	if held == nil || !held.checked {
		candidate := w.remembered(r.task)
		if held != nil {
			candidate = cmp.Or(candidate, held.result)
		}
		fits, err := w.fits(candidate, r.artifacts)
		if err != nil {
			return result{}, err
		}
		if !fits {
			w.wanted = &r
			return result{}, fmt.Errorf("%s: %w", r.label, world.ErrNotRun)
		}
		held = w.hold(r.task, candidate)
	}
	return *held.result, nil
}

func (w *Workspace) jobOf(key string) job { return job(filepath.Join(w.options.RunDir, "jobs", key)) }

// remembered gives a task's last result, unless that is spent or forgotten.
func (w *Workspace) remembered(t task) *result {
	if w.options.RunDir == "" {
		return nil
	}
	key := t.key()
	last := w.jobOf(key).result()
	if last == nil || last.Error != "" {
		return nil
	}
	if w.jobOf(key).used(last) && !holds(w.failureMark(key), last.ID) {
		return nil
	}
	return last
}

func (w *Workspace) failureMark(key string) string {
	return filepath.Join(w.options.RunDir, failuresDir, key)
}

func (w *Workspace) fits(r *result, artifacts []string) (bool, error) {
	if r == nil {
		return false, nil
	}
	if _, err := w.look(); err != nil {
		return false, err
	}
	// A result whose commit or record is gone is as good as none.
	stale, err := w.staleFiles(r, artifacts)
	return err == nil && len(stale) == 0, nil
}

// staleFiles lists the work files that are not as a result's command found them.
func (w *Workspace) staleFiles(r *result, artifacts []string) ([]string, error) {
	before, err := tree.Decode(r.Before)
	if err != nil {
		return nil, err
	}
	w.left().add(r)
	changes, err := w.changesSince(before)
	var stale []string
	for _, change := range changes {
		id, rewrote := r.Rewrote[change.Path]
		if own := rewrote && id == w.scan.ContentID(change.Path); !own && !glob.MatchAny(artifacts, change.Path) {
			stale = append(stale, change.Path)
		}
	}
	return stale, err
}

// hold takes a result for the rest of the step. From then on a failure lasts
// only until ForgetFailures.
func (w *Workspace) hold(t task, r *result) *heldResult {
	key := t.key()
	held := &heldResult{result: r, cached: t.cached(), checked: true}
	w.held[key] = held
	if held.cached && !r.passed() && w.stores() && !w.jobOf(key).used(r) {
		_ = store(w.failureMark(key), []byte(r.ID)) // Unmarked, it is merely run again.
		w.jobOf(key).markUsed(r)
	}
	return held
}

// Consume spends the uncached results that the step used.
func (w *Workspace) Consume() {
	for key, held := range w.held {
		if !held.cached && w.stores() {
			w.jobOf(key).markUsed(held.result)
		}
	}
	clear(w.held)
}

// Restart begins the step anew, without its uncached results.
func (w *Workspace) Restart() {
	w.Consume()
	w.wanted = nil
	w.rescan()
}

// ForgetFailures forgets the remembered results that are not passes, since the
// environment may have been mended. One that no step has taken yet stays.
func (w *Workspace) ForgetFailures() {
	if !w.stores() {
		return
	}
	dir := filepath.Join(w.options.RunDir, failuresDir)
	if _, err := os.Lstat(dir); err != nil {
		return
	}
	// A step that is played again must not run again what it has just run.
	marks, _ := os.ReadDir(dir)
	for _, mark := range marks {
		if w.held[mark.Name()] == nil {
			_ = os.Remove(filepath.Join(dir, mark.Name()))
		}
	}
	_ = os.Remove(dir)
}

// Run executes a shell line in the project's root and waits for it.
func (w *Workspace) Run(line string) (world.CommandResult, error) {
	if w.options.ReadOnly {
		return world.CommandResult{}, errors.New("cannot run a command in a dry run")
	}
	defer w.doubtTree()
	return runAll(w.options.Root, []world.Command{{Run: line}})
}

// runAll stops at the first command that fails.
func runAll(root string, commands []world.Command) (world.CommandResult, error) {
	var result world.CommandResult
	for _, command := range commands {
		exit, err := process.Shell{Line: command.Run, Dir: process.From(root, command.Dir), Timeout: command.Timeout}.Run()
		if err != nil {
			return world.CommandResult{}, err
		}
		if result = (world.CommandResult{OK: exit.Code == 0, Code: exit.Code, Tail: exit.Tail}); !result.OK {
			break
		}
	}
	return result, nil
}
