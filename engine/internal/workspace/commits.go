package workspace

import (
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/internal/workspace/ledger"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/conventional"
	"github.com/flowgate/flowgate/internal/process"
)

// Head gives the commit that is checked out.
func (w *Workspace) Head() (string, bool, error) {
	scan, err := w.look()
	if err != nil {
		return "", false, err
	}
	return scan.Committed().Head(), scan.InGit(), nil
}

// Branch gives the branch that is checked out.
func (w *Workspace) Branch() (string, error) {
	scan, err := w.look()
	if err != nil {
		return "", err
	}
	return scan.Branch(), nil
}

// BranchAt gives the branch that a revision names, from a folder as a tool call gives it.
func (w *Workspace) BranchAt(folder, revision string) (string, error) {
	return tree.BranchAt(process.From(w.options.Dir, folder), revision), nil
}

// Base gives the commit at which HEAD left the default branch.
func (w *Workspace) Base() (string, error) {
	scan, err := w.look()
	if err != nil {
		return "", err
	}
	return scan.Base()
}

// Branched gives the project at the commit where HEAD left the default branch.
func (w *Workspace) Branched() (world.Snapshot, error) {
	base, err := w.Base()
	switch {
	case base != "":
		return world.Snapshot(commitSnapshot + base), err
	case err == nil:
		err = w.scan.CheckDepth()
	}
	return "", err
}

// Commits lists, oldest first, the commits made since a snapshot.
func (w *Workspace) Commits(since world.Snapshot) ([]world.Commit, error) {
	found, err := w.commits(since)
	commits := make([]world.Commit, len(found))
	for i, commit := range found {
		commits[i] = commit.Commit
	}
	return commits, err
}

func (w *Workspace) commits(since world.Snapshot) ([]tree.Commit, error) {
	if known, ok := w.logs[since]; ok || since == "" {
		return known, nil
	}
	state, err := w.load(since)
	if err != nil || w.scan != nil && w.scan.Committed().Head() == state.Head() {
		return nil, err
	}
	commits, err := tree.Commits(w.root(), state)
	if err != nil {
		return nil, err
	}
	for i, commit := range commits {
		commits[i].Type, commits[i].Scope = conventional.Parse(commit.Subject)
		commits[i].Files = slices.DeleteFunc(commit.Files, func(path string) bool { return w.left().has(path, true) })
	}
	if err := w.markOwn(commits); err != nil {
		return nil, err
	}
	w.logs[since] = commits
	return commits, nil
}

// markOwn finds the commits that the run's calls made, under their ids of then
// or of after a rebase.
func (w *Workspace) markOwn(commits []tree.Commit) error {
	if len(commits) == 0 {
		return nil
	}
	made := map[string]bool{}
	var unlogged []*ledger.Call
	for _, entry := range w.readLedger() {
		if entry.Call == nil {
			continue
		}
		if entry.Call.Unlogged {
			unlogged = append(unlogged, entry.Call)
		}
		for _, move := range entry.Call.Moves {
			made[move.To] = made[move.To] || move.Made
		}
	}
	for i, commit := range commits {
		commits[i].Own = made[commit.SHA] || !commit.Pushed && slices.ContainsFunc(unlogged, func(call *ledger.Call) bool {
			return call.From < commit.Committed.Add(time.Second).UnixNano() && commit.Committed.UnixNano() <= call.To
		})
		delete(made, commit.SHA)
	}
	var replaced []string
	for sha, isMade := range made {
		if isMade {
			replaced = append(replaced, sha)
		}
	}
	originals, err := tree.Describe(w.root(), replaced)
	for i, commit := range commits {
		commits[i].Own = commit.Own || slices.ContainsFunc(originals, func(original tree.Commit) bool { return original.Origin == commit.Origin })
	}
	return err
}

// branchesLeft lists the branches on which calls committed and that they then left unmerged.
func (w *Workspace) branchesLeft(calls []*ledger.Call) ([]string, error) {
	var made []string
	left := false
	for _, call := range calls {
		for _, move := range call.Moves {
			if call.Checkout != w.fromHome(w.root()) {
				continue
			}
			left = left || len(made) > 0 && !move.Made
			if move.Made {
				made = append(made, move.To)
			}
		}
	}
	if !left {
		return nil, nil
	}
	return w.scan.BranchesHolding(made)
}
