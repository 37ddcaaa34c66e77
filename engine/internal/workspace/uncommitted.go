package workspace

import (
	"path/filepath"
	"slices"

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/process"
)

// Uncommitted lists what no commit holds, as git sees it from a folder.
func (w *Workspace) Uncommitted(folder string, pathspecs []string, withIgnored bool) ([]world.UncommittedFile, error) {
	files, err := tree.Uncommitted(realPath(process.From(w.options.Dir, folder)), pathspecs, withIgnored)
	for i, file := range files {
		if relative, inside := within(w.root(), file.Path); inside {
			files[i].Path = relative
		} else {
			files[i].Path = filepath.ToSlash(file.Path)
		}
	}
	return slices.DeleteFunc(files, func(file world.UncommittedFile) bool { return (file.Untracked || file.Ignored) && w.notWork(file.Path) }), err
}
