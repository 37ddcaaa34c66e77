package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// failuresDir, beside a folder of jobs, names their remembered results that are
// not passes. Removing it forgets them all.
const failuresDir = "failures"

// request is a step's need for the result of a task.
type request struct {
	task      task
	label     string
	artifacts []string
	// after rules out a result that was begun no later than this.
	after time.Time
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
	changed, err := w.changedFor(commands, artifacts)
	commands = slices.DeleteFunc(slices.Clone(commands), func(command world.Command) bool { return !covers(command, changed) })
	if err != nil || len(commands) == 0 {
		return world.CommandResult{OK: err == nil}, err
	}
	result, err := w.obtain(request{task: task{Commands: commands}, label: fmt.Sprintf("command(%q)", name), artifacts: artifacts})
	return result.Command, err
}

func (w *Workspace) obtain(r request) (result, error) {
	w.wanted = nil
	if err := w.permitted(); err != nil {
		return result{}, err
	}
	r.task.Root = w.root()
	key := r.task.key()
	held := w.held[key]
	if held == nil || !held.checked {
		candidate := w.remembered(r.task)
		if held != nil {
			candidate = cmp.Or(candidate, held.result)
		}
		fits, err := w.fits(candidate, r)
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

// sharedJob is where the project keeps the results of its suite, for every run.
func (w *Workspace) sharedJob(t task) job { return job(filepath.Join(w.stateDir(), "jobs", t.key())) }

// jobOf is where this process would have a task run.
func (w *Workspace) jobOf(t task) job {
	if t.Shared && w.options.Place != InCall {
		return w.sharedJob(t)
	}
	return job(filepath.Join(w.options.RunDir, "jobs", t.key()))
}

// remembered gives a task's latest result, unless that is spent or forgotten.
func (w *Workspace) remembered(t task) *result {
	if w.options.RunDir == "" {
		return nil
	}
	last := w.jobOf(t).remembered()
	if !t.Shared || w.options.Place != InCall {
		return last
	}
	if shared := w.sharedJob(t).remembered(); shared != nil && (last == nil || shared.Started.After(last.Started)) {
		return shared
	}
	return last
}

func (j job) remembered() *result {
	last := j.result()
	if last == nil || last.Error != "" || j.used(last) && !holds(j.failureMark(), last.ID) {
		return nil
	}
	return last
}

func (j job) failureMark() string {
	return filepath.Join(string(j), "..", "..", failuresDir, filepath.Base(string(j)))
}

func (w *Workspace) fits(found *result, r request) (bool, error) {
	if found == nil || !found.Started.After(r.after) {
		return false, nil
	}
	if _, err := w.look(); err != nil {
		return false, err
	}
	// A result whose commit or record is gone is as good as none.
	stale, err := w.outdatedBy(found, r.artifacts)
	return err == nil && len(stale) == 0, nil
}

// outdatedBy lists what keeps a result from being current.
func (w *Workspace) outdatedBy(r *result, artifacts []string) ([]string, error) {
	stale, err := w.staleFiles(r, artifacts)
	if err != nil {
		return nil, err
	}
	ignored, err := w.ignoredWritesSince(r.Started)
	return append(stale, glob.Outside(ignored, artifacts)...), err
}

// staleFiles lists the files that are not as a result's command found them.
func (w *Workspace) staleFiles(r *result, artifacts []string) ([]string, error) {
	before, err := tree.Decode(r.Before)
	if err != nil {
		return nil, err
	}
	w.left().add(r)
	changes, err := w.changesSince(before)
	if err != nil {
		return nil, err
	}
	paths, err := w.scan.ModesSince(before, r.Executables)
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	stale := slices.DeleteFunc(paths, func(path string) bool {
		id, rewrote := r.Rewrote[path]
		return rewrote && id == w.scan.ContentID(path) || glob.MatchAny(artifacts, path)
	})
	outer, outerErr := w.changedAround(r.Around)
	return append(slices.Compact(slices.Sorted(slices.Values(stale))), outer...), errors.Join(err, outerErr)
}

// hold takes a result for the rest of the step. From then on a failure lasts
// only until ForgetFailures.
func (w *Workspace) hold(t task, r *result) *heldResult {
	held := &heldResult{result: r, cached: t.cached(), checked: true}
	w.held[t.key()] = held
	r.private = r.job != w.sharedJob(t)
	if held.cached && !r.passed() && w.stores() && !r.job.used(r) {
		_ = store(r.job.failureMark(), []byte(r.ID)) // Unmarked, it is merely run again.
		r.job.markUsed(r)
	}
	return held
}

// Consume spends the uncached results that the step used.
func (w *Workspace) Consume() {
	for _, held := range w.held {
		if !held.cached && w.stores() {
			held.result.job.markUsed(held.result)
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
	if w.stores() {
		w.forgetFailuresIn(filepath.Join(w.options.RunDir, failuresDir))
		w.forgetFailuresIn(filepath.Join(w.stateDir(), failuresDir))
	}
}

func (w *Workspace) forgetFailuresIn(dir string) {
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
	if err := w.permitted(); err != nil {
		return world.CommandResult{}, err
	}
	defer w.doubtTree()
	began := time.Now()
	defer process.StopWhen(func() bool { return stoppedSince(w.options.RunDir, began) })()
	return runAll(w.options.Root, []world.Command{{Run: line}}, process.ParentVariable+"=step")
}

// runAll stops at the first command that fails.
func runAll(root string, commands []world.Command, env ...string) (world.CommandResult, error) {
	var result world.CommandResult
	for _, command := range commands {
		exit, err := process.Shell{Line: command.Run, Dir: process.From(root, command.Dir), Env: env, Timeout: command.Timeout}.Run()
		if err != nil {
			return world.CommandResult{}, err
		}
		if result = (world.CommandResult{OK: exit.Code == 0, Code: exit.Code, Tail: exit.Tail}); !result.OK {
			break
		}
	}
	return result, nil
}
