package replay

import (
	"path"
	"strings"

	"github.com/flowgate/flowgate/internal/sessionlog"
)

// folders places a session's paths in this project. They are those of the
// machine that wrote the log, so nothing here asks this one.
type folders struct {
	// root is the project's folder, and dir the one that the event in hand happened in.
	root, dir string
}

// newFolders takes the folder that a session began in for the project, unless it lies in one of the project's own.
func newFolders(began string, own []string) folders {
	f := folders{root: slashed(began)}
	for _, project := range own {
		if _, inside := below(slashed(project), f.root); inside || began == "" {
			f.root = slashed(project)
			break
		}
	}
	return f
}

// slashed cleans a path of either kind of system.
func slashed(name string) string {
	if sessionlog.IsRooted(name) && name[0] != '/' {
		name = strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], `\`, "/")
	}
	return path.Clean(name)
}

func below(folder, name string) (string, bool) {
	if name == folder {
		return ".", true
	}
	return strings.CutPrefix(name, strings.TrimSuffix(folder, "/")+"/")
}

// worktreesDir is where Claude Code puts the checkouts that it makes.
const worktreesDir = ".claude/worktrees/"

func (f *folders) Resolve(name string) (string, bool) {
	if !sessionlog.IsRooted(name) {
		name = f.dir + "/" + name
	}
	resolved, inside := below(f.root, slashed(name))
	if rest, inWorktree := strings.CutPrefix(resolved, worktreesDir); inside && inWorktree {
		_, rest, _ = strings.Cut(rest, "/")
		return path.Clean(rest), true
	}
	return resolved, inside
}

// worktree names the checkout of Claude Code's that the event happened in, or is "".
func (f *folders) worktree() string {
	_, rest, _ := strings.Cut(f.dir, "/"+worktreesDir)
	name, _, _ := strings.Cut(rest, "/")
	return name
}

// home guesses the person's home folder from the project's.
func (f *folders) home() (home string, found bool) {
	parts := strings.Split(f.root, "/")
	switch {
	case len(parts) > 2 && (parts[1] == "Users" || parts[1] == "home"):
		return strings.Join(parts[:3], "/"), true
	case len(parts) > 1 && parts[1] == "root":
		return "/root", true
	}
	return "", false
}
