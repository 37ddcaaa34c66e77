package guards

import (
	"cmp"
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
	Branch      string   `expr:"branch" json:"branch"`
	Base        string   `expr:"base" json:"base"`
}

func git(scope flow.Scope) (repository, error) {
	var r repository
	var err error
	if r.Head, r.Exists, err = scope.World().Head(); r.Exists {
		var changedErr, branchErr, baseErr error
		r.Uncommitted, changedErr = scope.World().Changed("")
		r.Branch, branchErr = scope.World().Branch()
		r.Base, baseErr = scope.World().Base()
		err = cmp.Or(changedErr, branchErr, baseErr)
	}
	if err != nil {
		return r, fmt.Errorf("git: %w", err)
	}
	r.Uncommitted = glob.Outside(r.Uncommitted, scope.Artifacts())
	return r, nil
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
