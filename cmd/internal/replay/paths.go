package replay

import (
	"path"
	"strings"

	"github.com/flowgate/flowgate/internal/sessionlog"
)

// whereabouts places a session's paths in this project. They are those of the
// machine that wrote the log, so nothing here asks this one.
type whereabouts struct {
	// root is the project's folder, and dir the one that the event in hand happened in.
	root, dir string
}

// locate takes the folder that a session began in for the project, unless it lies in one of the project's own.
func locate(began string, own []string) whereabouts {
	w := whereabouts{root: slashed(began)}
	for _, project := range own {
		if _, inside := below(slashed(project), w.root); inside || began == "" {
			w.root = slashed(project)
			break
		}
	}
	return w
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

func (w *whereabouts) Resolve(name string) (string, bool) {
	if !sessionlog.IsRooted(name) {
		name = w.dir + "/" + name
	}
	resolved, inside := below(w.root, slashed(name))
	if rest, inWorktree := strings.CutPrefix(resolved, worktreesDir); inside && inWorktree {
		_, rest, _ = strings.Cut(rest, "/")
		return path.Clean(rest), true
	}
	return resolved, inside
}

// worktree names the checkout of Claude Code's that the event happened in, or is "".
func (w *whereabouts) worktree() string {
	_, rest, _ := strings.Cut(w.dir, "/"+worktreesDir)
	name, _, _ := strings.Cut(rest, "/")
	return name
}

// home guesses the person's home folder from the project's.
func (w *whereabouts) home() (home string, found bool) {
	parts := strings.Split(w.root, "/")
	switch {
	case len(parts) > 2 && (parts[1] == "Users" || parts[1] == "home"):
		return strings.Join(parts[:3], "/"), true
	case len(parts) > 1 && parts[1] == "root":
		return "/root", true
	}
	return "", false
}
