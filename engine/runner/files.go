package runner

import (
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
)

// Files reads a project's files as a World does, but starts no process, not even git.
type Files struct {
	root  string
	space *workspace.Workspace
}

// Files gives the files of the caller's project.
func (r *Runner) Files() Files {
	root := r.Root()
	return Files{root, workspace.New(workspace.Options{Root: root, ReadOnly: true})}
}

// ReadFile is that of world.World.
func (f Files) ReadFile(path string) ([]byte, error) { return f.space.ReadFile(path) }

// Stat is that of world.World.
func (f Files) Stat(path string) world.FileInfo { return f.space.Stat(path) }

// Glob is that of world.World.
func (f Files) Glob(pattern string) ([]string, error) { return f.space.Glob(pattern) }

// Ignores reports whether the project's .gitignore files exclude a file.
func (f Files) Ignores(path string) bool { return tree.ByIgnoreFiles(f.root, path) }
