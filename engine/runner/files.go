package runner

import (
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
)

// ProjectFiles reads a project's files as a World does, but starts no process, not even git.
// It is for building another World on top of them, as `flowgate replay` does.
type ProjectFiles struct {
	root  string
	space *workspace.Workspace
}

// ProjectFiles gives the files of the caller's project.
func (r *Runner) ProjectFiles() ProjectFiles {
	root := r.Root()
	return ProjectFiles{root, workspace.New(workspace.Options{Root: root, ReadOnly: true})}
}

// ReadFile is that of world.World.
func (f ProjectFiles) ReadFile(path string) ([]byte, error) { return f.space.ReadFile(path) }

// Stat is that of world.World.
func (f ProjectFiles) Stat(path string) world.FileInfo { return f.space.Stat(path) }

// Glob is that of world.World.
func (f ProjectFiles) Glob(pattern string) ([]string, error) { return f.space.Glob(pattern) }

// Ignores reports whether the project's .gitignore files exclude a file.
func (f ProjectFiles) Ignores(path string) bool { return tree.ByIgnoreFiles(f.root, path) }
