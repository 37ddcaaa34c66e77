package runner

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/statedir"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/text"
)

// The person's own hooks visit projects that nobody has set up. Such a project
// is the repository around the session or, outside any, the folder that it began in.

// StateDir is the folder that holds a project's runs. It need not lie in the project.
func StateDir(project string) string { return statedir.Of(project) }

// arrive finds the project of a hook's call, and chooses where its state is kept. Given an event that
// begins a session or a turn, it also marks the session.
func (r *Runner) arrive(call HookCall) {
	if r.current.arrived {
		return
	}
	event := call.Event
	begins := event.Name == flow.SessionStart || event.Name == flow.Prompt
	if r.current.arrived, r.visiting = event.Name != "", call.IsUserHook; r.visiting {
		if err := r.visit(begins); err != nil {
			r.current.unready = fmt.Errorf("cannot keep this project's state in your own folder, so nothing is checked: %w", err)
		}
	}
	if !r.DryRun && (begins || event.Name == flow.BeforeTool && strings.Contains(event.Command, "flowgate")) {
		r.markSession()
		r.adoptOrphans()
	}
}

// visit chooses where the state of the project is kept. A project keeps its own only
// if it has some already, or the person has allowed it. Thorough also asks git.
func (r *Runner) visit(thorough bool) error {
	home, isSetUp := first(r.setUpProjects())
	if !isSetUp {
		home = r.visitedFolder()
	}
	r.restrainGit(cmp.Or(home, r.ProjectDir))
	if !isSetUp && home != "" && repositoryAround(home) == "" {
		r.current.withoutDefault = home
	}
	if home == "" || statedir.IsKept(home) {
		return nil
	}
	if _, hasNone := os.Stat(statedir.Of(home)); !isSetUp || hasNone != nil && len(given(home)) == 0 || bringsState(home, thorough || !sessionMark(r.Session).Exists()) {
		return statedir.Keep(home)
	}
	return nil
}

// keepOutside puts the state in the person's folder when `flowgate start` is given in a repository that
// only their own hooks serve, so that nothing is written to the repository.
func (r *Runner) keepOutside(home string) {
	if !r.DryRun && !statedir.IsSetUp(home) && repositoryAround(home) == home && r.HasUserHooks != nil && r.HasUserHooks() {
		_ = statedir.Keep(home) // The state is then kept in the project after all.
	}
}

// bringsState reports whether a state folder came with the repository. Its
// records would then be a stranger's, and could have flowgate write anywhere.
func bringsState(home string, thorough bool) bool {
	for _, name := range []string{".flowgate", world.StateDir} {
		if info, err := os.Lstat(filepath.Join(home, name)); err != nil || !info.IsDir() {
			return err == nil
		}
	}
	return thorough && tree.Tracks(home, world.StateDir)
}

// ownHooksMark says that the host has run the hooks of the repository around a folder, which the person therefore trusts.
func ownHooksMark(dir string) store.Memo {
	trusted := withMainCheckout(cmp.Or(repositoryAround(dir), dir))
	return store.Memo(filepath.Join(statedir.Personal(), "own-hooks", statedir.Key(trusted[len(trusted)-1])))
}

// sessionMark says that the person's own hooks serve a session, and holds the folder that it began in.
func sessionMark(session string) store.Memo {
	return store.Memo(filepath.Join(statedir.Personal(), "sessions", text.Digest(session)))
}

func keepsOwnState(home string) bool {
	return statedir.Of(home) == filepath.Join(home, filepath.FromSlash(world.StateDir))
}

// markSession records whether a session's hooks are the person's or the project's.
// A command in the agent's shell has no other way to tell.
func (r *Runner) markSession() {
	if statedir.Personal() == "" {
		return
	}
	mark := sessionMark(r.Session)
	if !r.visiting {
		mark.Take()
		// The project's own hooks vouch for the project in which the session began, and not for a clone that it has entered.
		if home, isSetUp := first((&Runner{Dir: cmp.Or(r.ProjectDir, r.Dir)}).setUpProjects()); isSetUp && !ownHooksMark(home).Exists() {
			_ = ownHooksMark(home).Put(home) // At worst a terminal asks for an allowance.
		}
		return
	}
	_ = mark.Put(r.ProjectDir) // Without it a project with no .flowgate is still known to need an allowance.
}

// ServeCommand readies the runner for a command from the agent's shell or a terminal.
func (r *Runner) ServeCommand() {
	if r.host != "" {
		return
	}
	if r.Session != "" && statedir.Personal() != "" {
		if began, found := sessionMark(r.Session).Read(); found {
			r.visiting, r.ProjectDir = true, began
		}
	}
	if !r.DryRun {
		r.adoptOrphans()
	}
}

// adoptOrphans takes in the runs of deleted worktrees. What fails is tried again.
func (r *Runner) adoptOrphans() {
	for home := range r.projects() {
		for _, orphan := range statedir.Orphans(home) {
			_ = store.Open(home).Adopt(orphan)
		}
	}
}

// needsAllowance is false for a project's own hooks, and for any command in a repository where those have run.
func (r *Runner) needsAllowance(home string) bool {
	switch {
	case r.visiting, !statedir.IsSetUp(home) && statedir.IsKept(home):
		return true
	case r.host != "" || r.HasUserHooks == nil:
		return false
	}
	return (statedir.IsKept(home) || r.HasUserHooks()) && !ownHooksMark(home).Exists()
}

// visitedFolder is the project of a caller with no .flowgate above it. A session
// keeps to its repository in a submodule, and has no new project in a plain folder.
func (r *Runner) visitedFolder() string {
	here, began := repositoryAround(r.Dir), repositoryAround(r.ProjectDir)
	_, beganInProject := first(projectsAbove(r.ProjectDir))
	switch {
	case began != "" && !beganInProject && isWithin(began, r.Dir):
		return began
	case here != "", began != "", beganInProject:
		return here
	}
	return cmp.Or(r.ProjectDir, r.Dir)
}

// keptProjects yields those of some folders whose state the person's folder keeps.
func keptProjects(folders func() []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !statedir.AnyKept() {
			return
		}
		for _, folder := range folders() {
			if folder != "" && statedir.IsKept(folder) && !yield(folder) {
				return
			}
		}
	}
}

// repositoryAround gives the top of the checkout that holds a folder. The home
// folder is no project, even if git keeps the settings in it.
func repositoryAround(dir string) string {
	if dir == "" {
		return ""
	}
	checkout, _ := gitdir.CheckoutOf(dir)
	if home, _ := os.UserHomeDir(); sameFolder(checkout.Top, home) {
		return ""
	}
	return checkout.Top
}

func isWithin(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// isPlainFolder reports whether a project is only the folder that a session began
// in. It may be the home folder, or hold many repositories, so the rules do not scan it.
func isPlainFolder(home string) bool {
	return statedir.IsKept(home) && !statedir.IsSetUp(home) && repositoryAround(home) == ""
}

// protectAllowance refuses a call by which the agent would allow a project's
// commands. That holds with no run and no rules, and outside any project.
func (r *Runner) protectAllowance(event engine.Event) engine.Outcome {
	if event.Name != flow.BeforeTool || !mentionsFlowgate(event) {
		return engine.Outcome{}
	}
	home := r.Root()
	outcome := engine.Protect(event, workspace.New(workspace.Options{Root: workspace.Checkout(home, r.Dir), Home: home, Dir: r.Dir, ReadOnly: true}))
	// With `init` or `hook`, the agent could bring about what only a project's own hooks may do.
	if outcome.Refusal != nil && (r.visiting || outcome.Refusal.Subject == "allow") {
		return outcome
	}
	return engine.Outcome{}
}

// CannotWriteState reports whether the caller is an agent's shell that cannot write
// state which its hooks can, because that lies outside the folder it began in.
func (r *Runner) CannotWriteState() bool {
	home, inProject := first(r.allProjects())
	if r.Session == "" || r.host != "" || !inProject || !r.visiting && keepsOwnState(home) {
		return false
	}
	dir := statedir.Of(home)
	if os.MkdirAll(dir, 0o700) != nil {
		return true
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if err == nil {
		_, _ = probe.Close(), os.Remove(probe.Name())
	}
	return err != nil
}
