package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/internal/workspace/ledger"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
)

// Authored tells which of the changes since a snapshot the run's calls made.
// With no such call it does not look at the tree.
func (w *Workspace) Authored(since world.Snapshot) (world.Authorship, error) {
	if !slices.ContainsFunc(w.readLedger(), func(entry ledger.Entry) bool { return entry.Call != nil }) {
		return world.Authorship{}, nil
	}
	return w.judgeChanges(since)
}

// judgeChanges is Authored, and leaves in the ledger how it found each changed file.
func (w *Workspace) judgeChanges(since world.Snapshot) (found world.Authorship, err error) {
	if known, ok := w.authored[since]; ok {
		return known, nil
	}
	entries := w.readLedger()
	j := judge{Workspace: w, period: ledger.Since(entries, string(since), w.fromHome(w.root())), brought: map[*ledger.Call]map[string]bool{}}
	if j.since, err = w.load(since); err != nil {
		return world.Authorship{}, err
	}
	files, err := j.files(since)
	if err != nil {
		return world.Authorship{}, err
	}
	found = world.Authorship{Files: files, Elsewhere: w.elsewhere(entries, since, files)}
	found.Guessed = slices.ContainsFunc(j.period.Calls, func(call *ledger.Call) bool { return call.Lost })
	if found.Branches, err = w.branchesLeft(j.period.Calls); err != nil {
		return world.Authorship{}, err
	}
	w.authored[since], w.histories[since] = found, j.histories
	// Without these a later change to a file may hide whose this one was.
	_ = w.note(j.sightings...)
	return found, nil
}

// judge decides whose the files of one checkout are.
type judge struct {
	*Workspace
	since  tree.State
	period ledger.Period
	// committed has the files of the run's own commits.
	committed map[string]bool
	// brought has, for each call, what its pulls, merges and switches put in the tree.
	brought   map[*ledger.Call]map[string]bool
	sightings []ledger.Entry
	histories map[string]history
	compared  int
	err       error
}

// history is what the ledger says of one changed file.
type history struct {
	edits  ledger.Edits
	origin ledger.Origin
}

func (j *judge) files(since world.Snapshot) ([]world.AuthoredFile, error) {
	changes, err := j.changesSince(j.since)
	if err != nil {
		return nil, err
	}
	j.committed, j.histories = map[string]bool{}, map[string]history{}
	if len(changes) > 0 && j.scan.Committed().Head() != j.since.Head() {
		commits, err := j.commits(since)
		if err != nil {
			return nil, err
		}
		for _, commit := range commits {
			for _, path := range commit.Files {
				j.committed[path] = j.committed[path] || commit.Own
			}
		}
	}
	var files []world.AuthoredFile
	for _, change := range changes {
		if file, isOwn := j.file(change.Path); isOwn {
			files = append(files, file)
		}
	}
	return files, j.err
}

func (j *judge) file(path string) (file world.AuthoredFile, isOwn bool) {
	version := j.versionOf(path)
	if !version.Uncommitted && !j.committed[path] && !j.period.Knows(path) && j.scriptOf(path, version) == nil &&
		!j.period.InNamedFolder(path, ledger.Version{}) {
		// A pull may have brought thousands of files, which need not be read.
		return file, false
	}
	now := ledger.Read(j.abs(path))
	now.Changed, now.Uncommitted = version.Changed, version.Uncommitted
	_, wasUncommitted := j.since.Recorded(path)
	origin := j.period.OriginOf(path, now.Version, func(version ledger.Version) *ledger.Call { return j.scriptOf(path, version) })
	scripted := j.holdsScriptsWork(path, origin, now)
	// A script that commits, or a subagent's worktree, leaves no other evidence.
	unseen := j.committed[path] && !wasUncommitted && !j.period.Knows(path)
	if scripted || !unseen {
		j.sight(path, now, scripted && !origin.Compared && !origin.OthersLast)
	}

	edits := j.period.EditsOf(path)
	if origin.TakenBack {
		edits = nil
	}
	j.histories[path] = history{edits, origin}
	file = world.AuthoredFile{
		Path: path, Uncommitted: now.Uncommitted, Shared: now.Uncommitted && (wasUncommitted || origin.Others),
		Named:  edits.Remain(now) || scripted && edits.AddLines() || j.period.InNamedFolder(path, now.Version),
		Denied: scripted && glob.MatchAny(origin.Script.Denied, path),
	}
	isOwn = file.Named || scripted || unseen
	file.Reverted = wasUncommitted && !now.Uncommitted && !j.committed[path] && scripted && !file.Named && j.scan.InGit()
	if origin.Script != nil && len(edits) > 0 && now.ID != "" && !edits.AddLines() {
		// The edits may only have taken the script's lines back, and left someone else's.
		file.Named = false
	}
	if isOwn && now.Uncommitted && (file.Shared || scripted || !file.Named) && j.isCommitted(path, edits, now) {
		// What is left is a script's, or not the agent's at all.
		file.Uncommitted = scripted && !origin.OthersLast && !file.Shared
		file.Named = file.Named && !file.Uncommitted
	}
	return file, isOwn
}

// holdsScriptsWork reports whether a file still has what a call did without naming it.
func (j *judge) holdsScriptsWork(path string, origin ledger.Origin, now ledger.File) bool {
	switch {
	case origin.Script == nil || j.suiteRewrites(path):
		return false
	case !origin.OthersLast:
		return true
	case origin.Compared:
		return origin.Remains(now)
	}
	return now.Uncommitted || j.committed[path]
}

// sight keeps how a file stands. Each comparison starts git, so a formatter's
// many files get only a few, and the rest count as its own while uncommitted.
func (j *judge) sight(path string, now ledger.File, isScripts bool) {
	const mostCompared = 10
	sighting := ledger.Sighting{Path: path, Version: now.Version}
	compare := isScripts && now.Uncommitted && now.HasLines() && j.stores() && j.compared < mostCompared
	if compare {
		j.compared++
		if text, err := j.scan.Show(j.scan.Committed(), path); err == nil || errors.Is(err, fs.ErrNotExist) {
			sighting.Compare(text, now)
		}
	}
	if compare || j.period.LastSeen(path) != now.ID {
		j.sightings = append(j.sightings, ledger.Entry{Sighting: &sighting})
	}
}

// isCommitted reports whether HEAD has the agent's part of a file that differs from it.
func (j *judge) isCommitted(path string, edits ledger.Edits, now ledger.File) bool {
	if j.scan.Committed().Head() == j.since.Head() {
		return false
	}
	if len(edits) == 0 {
		return j.committed[path]
	}
	text, err := j.scan.Show(j.scan.Committed(), path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		j.err = err
	}
	return err == nil && edits.AreIn(text, now)
}

// versionOf tells how a changed file stands, and since when, without reading it.
func (j *judge) versionOf(path string) ledger.Version {
	name := j.abs(path)
	version := ledger.Version{Changed: ledger.ChangeTime(name), Uncommitted: j.scan.Uncommitted(path)}
	if _, err := os.Lstat(name); err != nil {
		version.Changed = j.period.DeletedAt(path, version.Changed)
		return version
	}
	version.ID = ledger.UnknownID
	// A file that moves with its folder keeps its time.
	for version.Changed < j.period.Began && name != j.options.Root && name != filepath.Dir(name) {
		name = filepath.Dir(name)
		version.Changed = ledger.ChangeTime(name)
	}
	return version
}

// scriptOf gives the call that made a version of a file without naming it, or nil.
func (j *judge) scriptOf(path string, version ledger.Version) *ledger.Call {
	call := j.period.CallAt(version.Changed)
	if call == nil || j.namedByAnother(path, version, call) {
		return nil
	}
	// A script beside the pull may have changed a file again.
	if version.Uncommitted && call.Script && !call.Unfinished {
		return call
	}
	if j.isOthersCommit(path, version, call) {
		return nil
	}
	if _, known := j.brought[call]; !known {
		paths, err := j.scan.Brought(call.Moves)
		j.brought[call], j.err = paths, errors.Join(j.err, err)
	}
	if j.brought[call][path] || call.Unlogged && call.Git && !version.Uncommitted {
		return nil
	}
	return call
}

// isOthersCommit reports whether a version that has the time of a call came
// from a commit all the same. Either git put the file back as HEAD has it, or a
// commit deleted it and the time is only that of its folder.
func (j *judge) isOthersCommit(path string, version ledger.Version, call *ledger.Call) bool {
	_, wasUncommitted := j.since.Recorded(path)
	if version.Uncommitted || wasUncommitted || !j.scan.InGit() {
		return false
	}
	if version.ID == "" && !j.committed[path] {
		return true
	}
	return !call.Script && !call.Unlogged && !slices.ContainsFunc(call.Moves, func(move tree.HeadMove) bool { return move.Made })
}

// namedByAnother reports whether a change during a call was another session's
// edit, or an action of the flow. Those leave a mark just afterwards.
func (j *judge) namedByAnother(path string, version ledger.Version, during *ledger.Call) bool {
	marked, isMarked := j.left().writtenAt(path)
	return isMarked && !during.Lost && !j.period.Names(path) && version.Changed <= marked.UnixNano() && marked.Add(-time.Second).UnixNano() <= during.To
}

// elsewhere lists what calls changed in other worktrees and is not among the
// files here. A worktree that is gone or cannot be read has nothing to check.
func (w *Workspace) elsewhere(entries []ledger.Entry, since world.Snapshot, here []world.AuthoredFile) []string {
	seen := map[string]bool{w.fromHome(w.root()): true}
	var paths []string
	for _, entry := range entries {
		if entry.Call == nil || seen[entry.Call.Checkout] {
			continue
		}
		checkout := entry.Call.Checkout
		seen[checkout] = true
		other := New(Options{Root: filepath.Join(w.home(), checkout), Home: w.options.Home, RunDir: w.options.RunDir, ReadOnly: true})
		other.entries = slices.DeleteFunc(slices.Clone(entries), func(entry ledger.Entry) bool { return entry.Sighting != nil })
		j := judge{Workspace: other, period: ledger.Since(other.entries, string(since), checkout), brought: map[*ledger.Call]map[string]bool{}}
		j.since, _ = w.load(since)
		files, _ := j.files(since)
		for _, file := range files {
			// A new worktree lacks what is uncommitted here, which is no work of anyone's.
			isWork := file.Uncommitted || j.committed[file.Path]
			arrived := slices.ContainsFunc(here, func(own world.AuthoredFile) bool { return own.Path == file.Path })
			if relative, _ := within(w.root(), other.abs(file.Path)); isWork && !arrived {
				paths = append(paths, relative)
			}
		}
	}
	return paths
}
