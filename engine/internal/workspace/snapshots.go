package workspace

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/internal/workspace/ledger"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/filetime"
	"github.com/flowgate/flowgate/internal/text"
)

// A Snapshot is a commit's id when nothing differed from it, which needs no
// file, and otherwise the name of a file of the run.
const (
	commitSnapshot = "commit:"
	storedSnapshot = "files:"
)

// look scans the tree once for all the questions of a step.
func (w *Workspace) look() (*tree.Scan, error) {
	if w.scan == nil && w.options.Unscanned {
		w.scan = tree.Empty(w.root(), w.notWork)
	}
	if w.scan == nil {
		scan, err := tree.Look(w.root(), w.notWork, w.options.Findings.statuses)
		if err != nil {
			return nil, err
		}
		w.scan = scan
	}
	return w.scan, nil
}

// notWork judges a file that git does not track.
func (w *Workspace) notWork(path string) bool {
	return world.IsPrivate(path) || w.left().has(path, false)
}

// record gives the tree's present State. Where that takes much reading, the
// last one is kept, so that only files with a new stamp are read.
func (w *Workspace) record() (tree.State, error) {
	scan, err := w.look()
	if err != nil {
		return tree.State{}, err
	}
	if !scan.Costly() {
		return scan.Record(tree.State{}), nil
	}
	cache := filepath.Join(w.stateDir(), "stamps", text.Digest(w.root()))
	kept, _ := os.ReadFile(cache)
	earlier, _ := tree.Decode(kept) // Without it every file is read.
	state := scan.Record(earlier)
	if data := state.Encode(); w.stores() && !bytes.Equal(data, kept) {
		_ = store(cache, data)
	}
	return state, nil
}

// Snapshot remembers the content of the project's files, and the moment's place
// among the run's tool calls.
func (w *Workspace) Snapshot() (world.Snapshot, error) {
	snapshot, err := w.snapshot()
	if err != nil {
		return "", err
	}
	delete(w.authored, snapshot)
	return snapshot, w.note(markOf(snapshot))
}

func markOf(snapshot world.Snapshot) ledger.Entry {
	return ledger.Entry{Mark: string(snapshot), Time: filetime.Earliest().UnixNano()}
}

func (w *Workspace) snapshot() (world.Snapshot, error) {
	state, err := w.record()
	if err != nil {
		return "", err
	}
	if state.Clean() {
		return world.Snapshot(commitSnapshot + state.Head()), nil
	}
	name := state.Digest()
	if w.stores() {
		if err := store(w.snapshotFile(name), state.Encode()); err != nil {
			return "", fmt.Errorf("cannot keep a snapshot: %w", err)
		}
	}
	snapshot := world.Snapshot(storedSnapshot + name)
	w.states[snapshot] = state
	return snapshot, nil
}

func (w *Workspace) snapshotFile(name string) string {
	return filepath.Join(w.options.RunDir, "snapshots", name)
}

func (w *Workspace) load(snapshot world.Snapshot) (tree.State, error) {
	if state, ok := w.states[snapshot]; ok {
		return state, nil
	}
	if snapshot == "" {
		scan, err := w.look()
		if err != nil {
			return tree.State{}, err
		}
		return scan.Committed(), nil
	}
	if head, ok := strings.CutPrefix(string(snapshot), commitSnapshot); ok && (head == "" || tree.IsObjectID(head)) {
		return tree.AtCommit(head), nil
	}
	name, ok := strings.CutPrefix(string(snapshot), storedSnapshot)
	if !ok || !tree.IsObjectID(name) || w.options.RunDir == "" {
		return tree.State{}, fmt.Errorf("%q is not a snapshot of this run", snapshot)
	}
	var state tree.State
	data, err := os.ReadFile(w.snapshotFile(name))
	if err == nil {
		state, err = tree.Decode(data)
	}
	if err != nil {
		return tree.State{}, fmt.Errorf("cannot read the snapshot %s: %w; an ended run keeps none, and otherwise `flowgate abort` and a new start take a new one", w.snapshotFile(name), err)
	}
	w.states[snapshot] = state
	return state, nil
}

// Changed lists the work files and artifacts that differ from a snapshot.
func (w *Workspace) Changed(since world.Snapshot) ([]string, error) {
	state, err := w.load(since)
	if err != nil {
		return nil, err
	}
	changes, err := w.changesSince(state)
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	return paths, err
}

func (w *Workspace) changesSince(state tree.State) ([]tree.Change, error) {
	scan, err := w.look()
	if err != nil {
		return nil, err
	}
	changes, err := scan.Since(state)
	return slices.DeleteFunc(changes, func(change tree.Change) bool {
		return world.IsPrivate(change.Path) || w.left().has(change.Path, change.Tracked)
	}), err
}

// Work drops the paths that are ignored, private or left behind by commands.
func (w *Workspace) Work(paths []string) ([]string, error) {
	return tree.NotIgnored(w.root(), slices.DeleteFunc(slices.Clone(paths), w.notWork))
}

// ModifiedAfter lists the work files and artifacts written later than t.
func (w *Workspace) ModifiedAfter(t time.Time) ([]string, error) {
	paths, err := tree.ModifiedAfter(w.root(), t, w.notWork)
	return slices.DeleteFunc(paths, world.IsPrivate), err
}
