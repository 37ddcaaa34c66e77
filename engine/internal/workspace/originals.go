package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/testdiff"
)

// textsDir, in the state folder, has copies of uncommitted tests and runner
// settings, by content. Git has the earlier text of every other file.
const textsDir = "texts"

func (w *Workspace) textFile(id string) string {
	return filepath.Join(w.stateDir(), textsDir, digest(id))
}

// keepTexts may fail for a file, of which any change then counts as an edit.
func (w *Workspace) keepTexts(start world.Snapshot, testFiles []string) {
	const mostFiles, mostBytes = 5000, 1 << 20
	state, _ := w.load(start)
	paths := slices.DeleteFunc(state.Paths(), func(path string) bool { return !testdiff.WorthKeeping(path, testFiles) })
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
	if id, recorded := at.Recorded(path); recorded && id == "" {
		return nil, fs.ErrNotExist
	} else if recorded && id == scan.ContentID(path) {
		return w.ReadFile(path)
	} else if recorded {
		data, err := os.ReadFile(w.textFile(id))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, world.ErrNotKept)
		}
		return data, nil
	}
	commits, err := w.commits(w.options.Start)
	if err != nil {
		return nil, err
	}
	touches := func(commit tree.Commit) bool { return slices.Contains(commit.Files, path) }
	if first := slices.IndexFunc(commits, func(commit tree.Commit) bool { return commit.Own && touches(commit) }); first >= 0 {
		at = tree.AtCommit(commits[first].Parent)
	} else if scan.Uncommitted(path) && scan.Committed().Head() != at.Head() {
		at = scan.Committed()
	}
	return scan.Show(at, path)
}
