package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/glob"
)

// maxFileMB bounds a file that a flow reads.
const maxFileMB = 32

func (w *Workspace) abs(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.options.Root, name)
}

// ReadFile reads a regular file of at most maxFileMB.
func (w *Workspace) ReadFile(name string) ([]byte, error) {
	info, err := os.Stat(w.abs(name))
	var data []byte
	switch {
	case errors.Is(err, syscall.ENOTDIR) || name == "":
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	case err != nil:
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a file", name)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	case info.Size() > maxFileMB<<20:
		return nil, fmt.Errorf("%s is larger than the limit of %d MB for a file that a flow reads", name, maxFileMB)
	default:
		data, err = os.ReadFile(w.abs(name))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &fs.PathError{Op: "read", Path: name, Err: failure.Err}
	}
	return data, err
}

// Stat describes a path, following symbolic links.
func (w *Workspace) Stat(name string) world.FileInfo {
	name = w.abs(name)
	if info, err := os.Stat(name); err == nil {
		return world.FileInfo{Exists: true, IsDir: info.IsDir(), Modified: info.ModTime()}
	}
	for parent := filepath.Dir(name); parent != name; name, parent = parent, filepath.Dir(parent) {
		if info, err := os.Stat(parent); err == nil {
			return world.FileInfo{Modified: info.ModTime()}
		}
	}
	return world.FileInfo{}
}

// Glob lists the files that match, looking only where a match can be.
func (w *Workspace) Glob(pattern string) ([]string, error) {
	found := []string{}
	if pattern == "" {
		return found, nil
	}
	if err := glob.CheckLimit(pattern); err != nil {
		return nil, err
	}
	for base, depth := range searchRoots(pattern) {
		switch info := w.Stat(base); {
		case !info.Exists || world.IsState(base) || inGitFolder(base):
		case info.IsDir:
			if err := w.search(pattern, base, depth, &found); err != nil {
				return nil, err
			}
		case glob.Match(pattern, base):
			found = append(found, base)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

// search adds to found the files that match in a folder, down to a depth.
func (w *Workspace) search(pattern, folder string, depth int, found *[]string) error {
	entries, err := os.ReadDir(w.abs(folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		return err
	}
	for _, entry := range entries {
		inner := path.Join(folder, entry.Name())
		switch {
		case entry.Name() == ".git" || world.IsState(inner):
		case !entry.IsDir():
			if glob.Match(pattern, inner) && (entry.Type().IsRegular() || w.isFile(inner)) {
				*found = append(*found, inner)
			}
		case depth > 1:
			if checkout, _ := gitdir.CheckoutAt(w.abs(inner)); checkout.Linked {
				continue
			}
			if err := w.search(pattern, inner, depth-1, found); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *Workspace) isFile(name string) bool {
	info := w.Stat(name)
	return info.Exists && !info.IsDir
}

// searchRoots gives the places at or below which a pattern can match, as plain
// text or as a glob, each with the number of levels to look down.
func searchRoots(pattern string) map[string]int {
	clean := glob.Clean(filepath.ToSlash(pattern))
	roots := map[string]int{strings.TrimSuffix(clean, "/**"): math.MaxInt}
	if special := strings.IndexAny(clean, `*?[{\`); special >= 0 {
		cut := strings.LastIndexByte(clean[:special], '/') + 1
		depth := strings.Count(clean[cut:], "/") + 1
		if strings.Contains(clean, "**") || strings.HasSuffix(pattern, "/") {
			depth = math.MaxInt
		}
		roots[path.Clean(clean[:cut])] = depth
	}
	return roots
}

func inGitFolder(name string) bool { return strings.Contains("/"+strings.ToLower(name)+"/", "/.git/") }

// changeable gives the place in the project of a file that actions may change.
func (w *Workspace) changeable(verb, name string) (string, error) {
	target, inside := within(w.root(), realPath(w.abs(name)))
	switch {
	case w.options.ReadOnly:
		return "", fmt.Errorf("cannot %s %s in a dry run", verb, name)
	case w.options.MayWrite != nil && !w.options.MayWrite():
		return "", world.ErrNotAllowed
	case !inside:
		return "", fmt.Errorf("cannot %s %s: it leads out of the project", verb, name)
	case inGitFolder(target):
		return "", fmt.Errorf("cannot %s %s: it leads into .git", verb, name)
	case world.IsState(strings.ToLower(target)):
		return "", fmt.Errorf("cannot %s %s: it leads into %s", verb, name, world.StateDir)
	case w.Stat(target).IsDir:
		return "", fmt.Errorf("cannot %s %s: it is a folder", verb, name)
	}
	return target, nil
}

// RemoveFile deletes a file; of a symbolic link, the link.
func (w *Workspace) RemoveFile(name string) error {
	if _, err := w.changeable("remove", name); err != nil {
		return err
	}
	if _, inside := within(w.root(), realPath(filepath.Dir(w.abs(name)))); !inside {
		return fmt.Errorf("cannot remove %s: it leads out of the project", name)
	}
	defer w.doubtTree()
	return os.Remove(w.abs(name))
}

// WriteFile replaces a file atomically. Through a symbolic link that stays in
// the project, it replaces the target.
func (w *Workspace) WriteFile(name string, data []byte) error {
	target, err := w.changeable("write", name)
	if err != nil {
		return err
	}
	defer w.doubtTree()
	root, err := os.OpenRoot(w.root())
	if err != nil {
		return err
	}
	defer root.Close()
	if err = root.MkdirAll(path.Dir(target), 0o777); err == nil {
		err = replace(root, filepath.FromSlash(target), data, true)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	w.AgentWrote([]string{target})
	return nil
}
