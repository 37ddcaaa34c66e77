// Package statedir says where a project's state is kept. That is .flowgate/state,
// with two exceptions. A project that the person's own hooks have reached, and that
// has no .flowgate, is kept in the person's state folder. A linked worktree is
// kept with its repository, because the checkout may be deleted at any time.
package statedir

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/text"
)

// found has the state folder of each project for which it was seen to exist. A hook asks many times.
var found sync.Map

// Of gives a project's state folder, which may not exist yet.
func Of(project string) string {
	if dir, ok := found.Load(project); ok {
		return dir.(string)
	}
	dir := locate(project)
	if isFolder(dir) {
		found.Store(project, dir)
	}
	return dir
}

func locate(project string) string {
	inside := filepath.Join(project, filepath.FromSlash(world.StateDir))
	anyKept := AnyKept()
	if anyKept && isFolder(outside(project)) {
		return outside(project)
	}
	main, name, isLinked := worktreeOf(project)
	switch {
	case !isLinked:
	case anyKept && isFolder(filepath.Join(main.parkedOutside(), name)):
		return filepath.Join(main.parkedOutside(), name)
	case IsSetUp(project) && !isFolder(filepath.Join(inside, "runs")): // Earlier releases kept runs there.
		return filepath.Join(main.parkedInGit(), name)
	}
	return inside
}

// IsSetUp reports whether a folder has a .flowgate.
func IsSetUp(dir string) bool { return isFolder(filepath.Join(dir, ".flowgate")) }

// Personal is the person's own state folder, or "" if they have no home.
func Personal() string {
	home, _ := os.UserHomeDir()
	return filepath.FromSlash(PersonalIn(os.Getenv("XDG_STATE_HOME"), home))
}

// KeptProjects, in the person's state folder, has the state of projects that have no .flowgate.
const KeptProjects = "projects"

// PersonalIn gives the person's state folder, with slashes, from
// XDG_STATE_HOME and their home folder. With neither it is "".
func PersonalIn(stateHome, home string) string {
	switch {
	case filepath.IsAbs(stateHome):
		return path.Join(filepath.ToSlash(stateHome), "flowgate")
	case home != "":
		return path.Join(filepath.ToSlash(home), ".local/state/flowgate")
	}
	return ""
}

// AnyKept reports whether the person's folder keeps the state of any project.
func AnyKept() bool {
	personal := Personal()
	return personal != "" && isFolder(filepath.Join(personal, KeptProjects))
}

// IsKept reports whether the person's folder keeps a project's state.
func IsKept(project string) bool {
	return AnyKept() && strings.HasPrefix(Of(project), Personal()+string(filepath.Separator))
}

// Keep has the person's folder keep a project's state from now on.
func Keep(project string) error {
	if Personal() == "" {
		_, err := os.UserHomeDir()
		return err
	}
	dir := outside(project)
	if main, name, isLinked := worktreeOf(project); isLinked {
		dir = filepath.Join(main.parkedOutside(), name)
	}
	found.Delete(project)
	return os.MkdirAll(dir, 0o700)
}

func outside(project string) string {
	return filepath.Join(Personal(), KeptProjects, Key(project))
}

// Key is a file name for a project: its folder's name, for people, and a digest of its real path.
func Key(project string) string {
	const mostLetters = 40
	if resolved, err := filepath.EvalSymlinks(project); err == nil {
		project = resolved
	}
	name := []rune(strings.Trim(filepath.Base(project), `./\:`))
	return string(name[:min(len(name), mostLetters)]) + "-" + text.Digest(project)
}

// mainProject is a project as all the worktrees of its repository share it.
type mainProject struct {
	// common is the repository's git folder, and below the project's path from the top of a checkout.
	common, below string
}

// worktreeOf also gives git's name for the worktree, which stays when that is moved.
func worktreeOf(project string) (main mainProject, name string, isLinked bool) {
	checkout, ok := gitdir.CheckoutOf(project)
	if !ok {
		return main, "", false
	}
	below, _ := filepath.Rel(checkout.Top, project) // It was found by climbing from there.
	return mainProject{checkout.Common, below}, filepath.Base(checkout.Own), checkout.Linked
}

func (m mainProject) parkedInGit() string {
	return filepath.Join(m.common, "flowgate", text.Digest(filepath.ToSlash(m.below)))
}

func (m mainProject) parkedOutside() string {
	top := m.common
	if filepath.Base(top) == ".git" {
		top = filepath.Dir(top)
	}
	return filepath.Join(outside(filepath.Join(top, m.below)), "worktrees")
}

// Orphans lists the state folders that a project's deleted worktrees have left. A
// worktree leaves them to the main checkout, if there is one.
func Orphans(project string) []string {
	main, _, isLinked := worktreeOf(project)
	if main.common == "" || isLinked && filepath.Base(main.common) == ".git" {
		return nil
	}
	parked := []string{main.parkedInGit()}
	if AnyKept() {
		parked = append(parked, main.parkedOutside())
	}
	var orphans []string
	for _, folder := range parked {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if !gitdir.HasWorktree(main.common, entry.Name()) {
				orphans = append(orphans, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return orphans
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
