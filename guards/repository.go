package guards

import (
	"crypto/sha1"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/glob"
)

type repository struct {
	Exists      bool     `expr:"exists" json:"exists"`
	Head        string   `expr:"head" json:"head"`
	Uncommitted []string `expr:"uncommitted" json:"uncommitted"`
}

func git() flow.Function {
	return flow.Function{
		Name: "git", Signatures: []any{new(func() repository)},
		Call: func(scope flow.Scope, _ []any) (any, error) {
			head, exists, err := scope.World().Head()
			var differing []string
			if exists {
				differing, err = scope.World().Changed("")
			}
			if err != nil {
				return nil, fmt.Errorf("git: %w", err)
			}
			return repository{Exists: exists, Head: head, Uncommitted: glob.Outside(differing, scope.Artifacts())}, nil
		},
	}
}

// blob is the name that git gives a file's bytes, or "" if there is no file.
func blob(scope flow.Scope, path string) (string, error) {
	saved, err := readBytes(scope, path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(saved), saved))), err
}

// projectPath spells a path that a file or a variable gives as event.writes and
// changed() do. It is "" for a path outside the project.
func projectPath(scope flow.Scope, path string) (string, error) {
	cleaned := glob.Clean(filepath.ToSlash(path))
	inside := path != "" && filepath.IsLocal(cleaned)
	if strings.HasPrefix(path, "/") || filepath.IsAbs(path) {
		cleaned, inside = scope.World().Resolve(path)
	}
	if !inside {
		return "", nil
	}
	return cleaned, nil
}
