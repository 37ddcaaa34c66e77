// Package gitdir finds git's working trees by their .git entries, without running git.
package gitdir

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/internal/text"
)

// Checkout is a git working tree, as its .git entry describes it.
type Checkout struct {
	Top string
	// Own is this working tree's git folder, and Common the one that all
	// worktrees of the repository share.
	Own, Common string
	// Linked is true for one made by `git worktree add`.
	Linked bool
}

// CheckoutAt describes the working tree whose top is dir, if there is one. A .git
// with no HEAD is none: Codex's sandbox puts an empty one in /tmp while a command runs.
func CheckoutAt(dir string) (Checkout, bool) {
	gitDir := filepath.Join(dir, ".git")
	info, err := os.Stat(gitDir)
	if err != nil {
		return Checkout{}, false
	}
	if info.Mode().IsRegular() {
		gitDir = pointer(gitDir, "gitdir: ")
	}
	if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); gitDir == "" || err != nil {
		return Checkout{}, false
	}
	if common := pointer(filepath.Join(gitDir, "commondir"), ""); common != "" {
		return Checkout{Top: dir, Own: gitDir, Common: common, Linked: true}, true
	}
	return Checkout{Top: dir, Own: gitDir, Common: gitDir}, true
}

// CheckoutOf finds the nearest working tree around a path.
func CheckoutOf(path string) (Checkout, bool) {
	for {
		if checkout, ok := CheckoutAt(path); ok {
			return checkout, true
		}
		parent := filepath.Dir(path)
		if parent == path {
			return Checkout{}, false
		}
		path = parent
	}
}

// HasWorktree reports whether the linked worktree that a repository knows by a name is still there.
func HasWorktree(common, name string) bool {
	own := filepath.Join(common, "worktrees", name)
	_, gone := os.Stat(pointer(filepath.Join(own, "gitdir"), ""))
	return gone == nil
}

// pointer reads one of git's files that hold a path; "" if it is not one.
func pointer(file, prefix string) string {
	data, err := os.ReadFile(file)
	target, ok := strings.CutPrefix(strings.TrimSpace(text.Decode(data)), prefix)
	if err != nil || !ok || target == "" {
		return ""
	}
	if !filepath.IsAbs(target) {
		return filepath.Join(filepath.Dir(file), target)
	}
	return filepath.Clean(target)
}

// IsTop reports whether a folder is the top of a working tree.
func IsTop(dir string) bool {
	_, found := CheckoutAt(dir)
	return found
}
