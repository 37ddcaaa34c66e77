package workspace

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/flowgate/flowgate/internal/gitdir"
)

// Resolve judges a path against the checkout of the project that it lies in.
// A path outside comes back absolute.
func (w *Workspace) Resolve(path string) (string, bool) {
	_, resolved, inside := w.locate(path)
	return resolved, inside
}

type location struct {
	root, resolved string
	inside         bool
}

// locate is Resolve, and also gives the checkout. A step asks several times for each path.
func (w *Workspace) locate(path string) (root, resolved string, inside bool) {
	located, key := w.options.Findings.located, pathFrom{w.options.Home, path}
	found, known := located[key]
	if !known {
		found.root, found.resolved, found.inside = w.follow(path)
		located[key] = found
	}
	return found.root, found.resolved, found.inside
}

func (w *Workspace) follow(path string) (root, resolved string, inside bool) {
	if runtime.GOOS == "windows" {
		path = windowsPath(path, w.options.Dir, os.TempDir())
	} else if !filepath.IsAbs(path) {
		path = w.options.Dir + string(filepath.Separator) + path
	}
	path = realPath(path)
	home := w.home()
	// The innermost first: worktrees are often kept inside the main checkout.
	roots := []string{w.root(), home}
	if counterpart, ok := counterpartAround(home, path); ok {
		roots = []string{counterpart, w.root(), home}
	}
	find := within
	if mayIgnoreCase(home) {
		find = storedWithin
	}
	for _, root := range roots {
		if relative, ok := find(root, path); ok {
			return root, withOwnNames(relative), true
		}
	}
	return "", filepath.ToSlash(path), false
}

// Checkout gives home's counterpart in the linked worktree that holds dir, or
// home itself when dir is in no other worktree of home's repository.
func Checkout(home, dir string) string {
	if dir != home {
		if counterpart, ok := counterpartAround(realPath(home), realPath(dir)); ok {
			return counterpart
		}
	}
	return home
}

// counterpartAround is Checkout for paths without symbolic links.
func counterpartAround(home, path string) (string, bool) {
	linked, ok := linkedAround(path)
	if !ok {
		return "", false
	}
	own, ok := gitdir.CheckoutOf(home)
	if !ok || own.Top == linked.Top || realPath(own.Common) != realPath(linked.Common) {
		return "", false
	}
	relative, _ := within(own.Top, home)
	return filepath.Join(linked.Top, relative), true
}

// MainCheckout gives, for a folder in a linked worktree, the same folder in the
// main checkout.
func MainCheckout(dir string) (string, bool) {
	dir = realPath(dir)
	linked, ok := linkedAround(dir)
	if !ok || filepath.Base(linked.Common) != ".git" { // A bare repository has none.
		return "", false
	}
	relative, _ := within(linked.Top, dir)
	return filepath.Join(filepath.Dir(linked.Common), relative), true
}

// linkedAround finds the linked worktree that holds a path, looking past any
// submodule in between.
func linkedAround(path string) (gitdir.Checkout, bool) {
	for {
		checkout, ok := gitdir.CheckoutOf(path)
		if !ok || checkout.Linked {
			return checkout, ok
		}
		if path = filepath.Dir(checkout.Top); path == checkout.Top {
			return gitdir.Checkout{}, false
		}
	}
}

// within gives a path from a folder, with forward slashes, if it lies there.
func within(dir, path string) (string, bool) {
	relative, err := filepath.Rel(dir, path)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// realPath follows the symbolic links of an absolute path as the system would
// to create it: the file need not exist, and ".." leaves a link's target.
func realPath(path string) string {
	const maxLinks = 40
	split := func(path string) (string, []string) {
		volume := filepath.VolumeName(path)
		return volume + string(filepath.Separator), strings.Split(filepath.ToSlash(path[len(volume):]), "/")
	}
	resolved, rest := split(path)
	for links := 0; len(rest) > 0; {
		name := rest[0]
		next := filepath.Join(resolved, name)
		rest = rest[1:]
		if name == "" {
			continue
		}
		target, err := os.Readlink(next)
		if err != nil || links == maxLinks {
			resolved = next
			continue
		}
		links++
		top, parts := split(target)
		if rest = append(parts, rest...); filepath.IsAbs(target) {
			resolved = top
		}
	}
	return resolved
}
