package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/internal/workspace/ledger"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/linediff"
	"github.com/flowgate/flowgate/internal/prose"
	"github.com/flowgate/flowgate/internal/stubs"
	"github.com/flowgate/flowgate/internal/text"
)

// textsDir, in the state folder, has copies of uncommitted tests and runner
// settings, by content. Git has the earlier text of every other file.
const textsDir = "texts"

func (w *Workspace) textFile(id string) string {
	return filepath.Join(w.stateDir(), textsDir, text.Digest(id))
}

// KeepTexts keeps every file of a snapshot that git does not have.
func (w *Workspace) KeepTexts(at world.Snapshot) {
	if w.stores() {
		w.keepTexts(at, func(string) bool { return true })
	}
}

// keepTextsWithStubs lets the receipt tell the agent's stubs from those that were uncommitted before.
func (w *Workspace) keepTextsWithStubs(start world.Snapshot) {
	toRead := 1000
	w.keepTexts(start, func(path string) bool {
		if toRead--; toRead < 0 || prose.Is(path) {
			return false
		}
		if info, err := os.Lstat(filepath.Join(w.root(), path)); err != nil || info.Size() > stubs.MostBytes {
			return false
		}
		data, _ := w.ReadFile(path)
		return stubs.MayHold(data)
	})
}

// keepTexts may fail for a file, of which any change then counts as an edit.
func (w *Workspace) keepTexts(start world.Snapshot, wanted func(path string) bool) {
	const mostFiles, mostBytes = 5000, 1 << 20
	state, _ := w.load(start)
	paths := slices.DeleteFunc(state.Paths(), func(path string) bool { return !wanted(path) })
	now := time.Now()
	for _, path := range paths[:min(len(paths), mostFiles)] {
		id, _ := state.Recorded(path)
		if id == "" || os.Chtimes(w.textFile(id), now, now) == nil {
			continue
		}
		if data, err := w.ReadFile(path); err == nil && len(data) <= mostBytes {
			_ = store(w.textFile(id), data)
		}
	}
}

// Original returns a file's bytes from before the run's work on it. What a pull
// or a switch of branch brought since the run began is part of those.
func (w *Workspace) Original(path string) ([]byte, error) {
	at, err := w.load(w.options.Start)
	if err != nil {
		return nil, err
	}
	scan, err := w.look()
	if err != nil {
		return nil, err
	}
	if _, recorded := at.Recorded(path); recorded {
		return w.recordedText(at, path)
	}
	if at, err = w.beforeWork(w.options.Start, at, path); err != nil {
		return nil, err
	}
	return scan.Show(at, path)
}

// recordedText gives a file that was uncommitted in a State.
func (w *Workspace) recordedText(at tree.State, path string) ([]byte, error) {
	switch id, _ := at.Recorded(path); id {
	case "":
		return nil, fs.ErrNotExist
	case w.scan.ContentID(path):
		return w.ReadFile(path)
	default:
		data, err := os.ReadFile(w.textFile(id))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, world.ErrNotKept)
		}
		return data, nil
	}
}

// beforeWork finds the commit that has a file as the run's calls first met it.
func (w *Workspace) beforeWork(since world.Snapshot, at tree.State, path string) (tree.State, error) {
	commits, err := w.commits(since)
	if first := slices.IndexFunc(commits, func(commit tree.Commit) bool { return commit.Own && slices.Contains(commit.Files, path) }); first >= 0 {
		return tree.AtCommit(commits[first].Parent), err
	}
	if w.scan.Uncommitted(path) && w.scan.Committed().Head() != at.Head() {
		return w.scan.Committed(), err
	}
	return at, err
}

// AuthoredDiff compares files with how the run's work since a snapshot found
// them, and leaves out the lines that are known to be someone else's.
func (w *Workspace) AuthoredDiff(since world.Snapshot, paths []string) (world.Diff, error) {
	before, err := w.texts(since, paths, func(at tree.State, path string) (tree.State, error) { return w.beforeWork(since, at, path) })
	if _, judgeErr := w.Authored(since); err != nil || judgeErr != nil {
		return world.Diff{}, errors.Join(err, judgeErr)
	}
	diff, err := world.Compare(w, paths, before)
	ownOnly := func(lines []linediff.Line, direction int) []linediff.Line {
		tests := map[string]func(string, int) bool{}
		return slices.DeleteFunc(lines, func(line linediff.Line) bool {
			if _, made := tests[line.File]; !made {
				history := w.histories[since][line.File]
				tests[line.File] = ledger.OwnLines(history.edits, history.origin)
			}
			return tests[line.File] != nil && !tests[line.File](line.Text, direction)
		})
	}
	diff.Added, diff.Removed = ownOnly(diff.Added, 1), ownOnly(diff.Removed, -1)
	return diff, err
}

// TextsAt gives files as a snapshot had them.
func (w *Workspace) TextsAt(at world.Snapshot, paths []string) (map[string][]byte, error) {
	return w.texts(at, paths, func(at tree.State, _ string) (tree.State, error) { return at, nil })
}

// texts asks git once for each commit that is the source of some files.
func (w *Workspace) texts(snapshot world.Snapshot, paths []string, sourceOf func(tree.State, string) (tree.State, error)) (map[string][]byte, error) {
	at, err := w.load(snapshot)
	if _, lookErr := w.look(); err != nil || lookErr != nil {
		return nil, errors.Join(err, lookErr)
	}
	texts, sources, wanted := map[string][]byte{}, map[string]tree.State{}, map[string][]string{}
	for _, path := range paths {
		if _, recorded := at.Recorded(path); recorded {
			text, err := w.recordedText(at, path)
			if err == nil {
				texts[path] = text
			}
			if !errors.Is(err, world.ErrNotKept) {
				continue
			}
		}
		source, err := sourceOf(at, path)
		if err != nil {
			return nil, err
		}
		sources[source.Head()], wanted[source.Head()] = source, append(wanted[source.Head()], path)
	}
	for head, source := range sources {
		found, err := w.scan.ShowAll(source, wanted[head])
		if err != nil {
			return nil, err
		}
		maps.Copy(texts, found)
	}
	return texts, nil
}

// AddedStubs gives the place of each stub that the run's calls have added to some files.
func (w *Workspace) AddedStubs(since world.Snapshot, paths []string) ([]string, error) {
	return stubs.Search(paths, w.ReadFile, func(suspects []string) (world.Diff, error) { return w.AuthoredDiff(since, suspects) })
}
