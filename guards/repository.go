package guards

import (
	"fmt"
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
