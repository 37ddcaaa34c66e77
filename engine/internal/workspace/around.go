package workspace

import (
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/internal/gitdir"
)

// A project that is one folder of a repository can read the rest of it, so a
// command's result depends on that too.

// lookAround scans the whole repository. It gives nil for a project that is all of it.
func (w *Workspace) lookAround() (scan *tree.Scan, project string, err error) {
	checkout, found := gitdir.CheckoutOf(w.root())
	if own, err := w.look(); err != nil || !found || !own.InGit() || checkout.Top == w.root() {
		return nil, "", err
	}
	project, _ = within(checkout.Top, w.root())
	if w.outer == nil {
		outside := leftovers{root: checkout.Top, present: map[string]bool{}}
		w.outer, err = tree.Look(checkout.Top, func(path string) bool {
			return strings.HasPrefix(path, project+"/") || outside.isCache(path) || isGenerated(path)
		}, w.options.Findings.statuses)
	}
	return w.outer, project, err
}

func (w *Workspace) recordAround() ([]byte, error) {
	scan, _, err := w.lookAround()
	if scan == nil {
		return nil, err
	}
	return scan.Record(tree.State{}).Encode(), nil
}

// changedAround lists, from the project's root, what has changed outside it
// since recordAround.
func (w *Workspace) changedAround(recorded []byte) ([]string, error) {
	if recorded == nil {
		return nil, nil
	}
	scan, project, err := w.lookAround()
	if scan == nil {
		return nil, err
	}
	before, err := tree.Decode(recorded)
	if err != nil {
		return nil, err
	}
	changes, err := scan.Since(before)
	var paths []string
	for _, change := range changes {
		if relative, _ := filepath.Rel(project, change.Path); !filepath.IsLocal(relative) {
			paths = append(paths, filepath.ToSlash(relative))
		}
	}
	return paths, err
}
