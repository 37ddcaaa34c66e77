// Package runner connects the engine to a real project: it finds the run that a
// hook or a command means, locks it, takes the step and records it.
package runner

import (
	"io/fs"
	"iter"
	"path/filepath"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/statedir"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/world"
)

// Runner acts for one caller: a hook, an agent's shell or a person's terminal.
type Runner struct {
	// Library is only called when there is a flow to read, which most hooks lack.
	Library func() *flow.Library
	// Builtin holds the built-in flows, UserDir the person's own.
	Builtin fs.FS
	UserDir string
	// CacheDir, if set, is a folder of the person's outside any project. By a
	// note there a session can tell that its run has been erased.
	CacheDir string
	// HasUserHooks, if set, reports whether the person has hooks that reach every
	// project. A project's commands then need their allowance in a terminal too.
	HasUserHooks func() bool
	// Worker is the command line of a process that calls Work with one more
	// argument. Configured commands run in it, so that they outlive a hook.
	Worker []string

	// Dir is the caller's folder, absolute.
	Dir string
	// ProjectDir is where the caller's host was started, if that is known.
	ProjectDir string
	// Session is the calling session; empty in a terminal.
	Session string
	// RunID names the run meant, whole or by a unique beginning.
	RunID string
	// DryRun changes nothing and starts no command.
	DryRun bool
	// Patience gives how long to wait for commands and locks; nil or zero is for ever.
	Patience func() time.Duration
	// Progress, if set, is called now and then while a command runs.
	Progress func(label string, elapsed time.Duration)

	host     string
	process  string
	deadline time.Time
	// visiting is set where the session's hooks are the person's own or the plugin's.
	visiting bool
	// rehearses lets a DryRun run the project's suite all the same.
	rehearses bool
	current   callState
}

// Work is the main function of the process that Runner.Worker starts.
func Work(job string) (exitCode int) { return workspace.Work(job) }

// Root is the project that the caller is in: the nearest folder with a
// .flowgate in it, or one that the person's own hooks have visited, or else the caller's own.
func (r *Runner) Root() string {
	for home := range r.projects() {
		return home
	}
	return r.Dir
}

// MainProject is the project around a folder or, for a worktree, the same
// project in the main checkout. It is "" where there is none.
func MainProject(dir string) (project string) {
	for home := range (&Runner{Dir: dir}).projects() {
		project = home
	}
	return project
}

// Loader finds the flows and the config of the caller's project.
func (r *Runner) Loader() flow.Loader { return r.loaderAt(r.Root()) }

func (r *Runner) loaderAt(home string) flow.Loader {
	return flow.Loader{Library: r.Library(), Root: home, UserDir: r.UserDir, Builtin: r.Builtin, Untrusted: r.distrusts(home)}
}

// projects yields the project that the caller is in and then, for a worktree, the
// same project in the main checkout, which is where its runs usually are.
func (r *Runner) projects() iter.Seq[string] {
	return func(yield func(string) bool) {
		isSetUp := false
		for home := range r.setUpProjects() {
			if isSetUp = true; !yield(home) {
				return
			}
		}
		if !isSetUp {
			keptProjects(func() []string { return withMainCheckout(r.visitedFolder()) })(yield)
		}
	}
}

// setUpProjects is projects, for those that have a .flowgate.
func (r *Runner) setUpProjects() iter.Seq[string] {
	return func(yield func(string) bool) {
		nearest, found := first(projectsAbove(r.Dir))
		if found && !yield(nearest) {
			return
		}
		if main, isWorktree := workspace.MainCheckout(r.Dir); isWorktree {
			if home, found := first(projectsAbove(main)); found && home != nearest {
				yield(home)
			}
		}
	}
}

// allProjects goes on to wherever else a session that has wandered may have its
// run: projects further up, and the one that the host was started in.
func (r *Runner) allProjects() iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		began := keptProjects(func() []string { return []string{repositoryAround(r.ProjectDir)} })
		for _, projects := range []iter.Seq[string]{r.projects(), projectsAbove(r.Dir), projectsAbove(r.ProjectDir), began} {
			for home := range projects {
				if !seen[home] && !yield(home) {
					return
				}
				seen[home] = true
			}
		}
	}
}

func projectsAbove(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir, last := dir, ""; dir != last; dir, last = filepath.Dir(dir), dir {
			if statedir.IsSetUp(dir) && !yield(dir) {
				return
			}
		}
	}
}

func first(seq iter.Seq[string]) (string, bool) {
	for item := range seq {
		return item, true
	}
	return "", false
}

// remaining is what is left of the caller's patience, which begins to run out
// when it is first needed. Zero is no limit.
func (r *Runner) remaining() time.Duration {
	if r.deadline.IsZero() {
		if r.Patience == nil {
			return 0
		}
		limit := r.Patience()
		if limit == 0 {
			return 0
		}
		r.deadline = time.Now().Add(limit)
	}
	return max(time.Until(r.deadline), time.Millisecond)
}

// lockPatience leaves a moment even after a command has used up the rest, so
// that the refusal can still be recorded.
func (r *Runner) lockPatience() time.Duration {
	if remaining := r.remaining(); remaining > 0 {
		return max(remaining, time.Second)
	}
	return 0
}

// storedRun is a run with the project that holds it.
type storedRun struct {
	store.Run
	home string
}

func runAt(home, id string) storedRun { return storedRun{Run: store.Open(home).Run(id), home: home} }

func (r *Runner) workspace(run storedRun, config flow.Config, start world.Snapshot, readOnly bool) *workspace.Workspace {
	mayRun, mayWrite := r.gates(run, config)
	return workspace.New(workspace.Options{
		Root: workspace.Checkout(run.home, r.Dir), Home: run.home, Dir: r.Dir, RunDir: run.Dir,
		ReadOnly: readOnly, Rehearse: r.rehearses, Commands: config.Commands, Worker: r.Worker, Start: start, Place: r.place(run.home),
		Watching: run.IsWatch, Findings: r.current.findings,
		MayRun: mayRun, MayWrite: mayWrite, Unscanned: run.IsWatch && isPlainFolder(run.home),
	})
}

// place tells the agent's shell from a hook and from the person's terminal.
func (r *Runner) place(home string) workspace.Place {
	switch {
	case r.Session == "" || r.host != "":
		return workspace.Outside
	case store.Open(home).Rehearsal(r.Session).Exists():
		return workspace.InRehearsedCall
	}
	return workspace.InCall
}
