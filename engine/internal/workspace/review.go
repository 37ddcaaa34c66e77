package workspace

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/gitdir"
)

// Review is a project in which every change since one commit is the work to judge, whoever made it.
type Review struct {
	*Workspace
	Since world.Snapshot
	// base, if set, is where the branch began, whatever the default branch says.
	base string
	// staged has the files that the next commit changes, with nil for a deleted one.
	// It is nil where the checkout's own files are judged.
	staged map[string][]byte
}

// NewReview begins where the work left a ref. With none, it begins at the latest
// commit for what is staged, and otherwise where the branch left the default one.
func NewReview(options Options, ref string, staged bool) (*Review, error) {
	r := &Review{Workspace: New(options)}
	head, inGit, err := r.Head()
	switch {
	case err != nil:
	case !inGit:
		err = errors.New("there is no diff to check, since this is no git repository")
	case staged:
		r.Since = world.Snapshot(commitSnapshot + head)
		r.staged, err = r.scan.Staged()
	case ref != "":
		r.base, err = r.scan.BranchedFrom(ref)
		r.Since = world.Snapshot(commitSnapshot + r.base)
	default:
		if r.Since, err = r.Workspace.Branched(); r.Since == "" {
			r.Since = world.Snapshot(commitSnapshot + head)
		}
	}
	r.options.Start = r.Since
	return r, err
}

// Base gives the commit at which the branch began.
func (r *Review) Base() (string, error) {
	if r.base != "" {
		return r.base, nil
	}
	return r.Workspace.Base()
}

// Branched gives the project at Base.
func (r *Review) Branched() (world.Snapshot, error) {
	if r.base != "" {
		return r.Since, nil
	}
	return r.Workspace.Branched()
}

// Changed leaves out what is not staged, if only that is judged.
func (r *Review) Changed(since world.Snapshot) ([]string, error) {
	if r.staged == nil {
		return r.Workspace.Changed(since)
	}
	var paths []string
	for path := range r.staged {
		paths = append(paths, path)
	}
	commits, err := r.Workspace.Commits(since)
	for _, commit := range commits {
		paths = append(paths, commit.Files...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), err
}

// ReadFile gives a staged file as it is staged.
func (r *Review) ReadFile(path string) ([]byte, error) {
	switch text, isStaged := r.staged[path]; {
	case !isStaged:
		return r.Workspace.ReadFile(path)
	case text == nil:
		return nil, fs.ErrNotExist
	default:
		return text, nil
	}
}

// Stat finds a staged file as it is staged.
func (r *Review) Stat(path string) world.FileInfo {
	info := r.Workspace.Stat(path)
	if text, isStaged := r.staged[path]; isStaged {
		info.Exists = text != nil
	}
	return info
}

// Authored gives every change.
func (r *Review) Authored(since world.Snapshot) (world.Authorship, error) {
	var all world.Authorship
	paths, err := r.Changed(since)
	for _, path := range paths {
		all.Files = append(all.Files, world.AuthoredFile{Path: path, Named: true})
	}
	return all, err
}

// AuthoredDiff gives every changed line.
func (r *Review) AuthoredDiff(since world.Snapshot, paths []string) (world.Diff, error) {
	before, err := r.TextsAt(since, paths)
	if err != nil {
		return world.Diff{}, err
	}
	return world.Compare(r, paths, before)
}

// Commits gives every commit as the work's own.
func (r *Review) Commits(since world.Snapshot) ([]world.Commit, error) {
	commits, err := r.Workspace.Commits(since)
	for i := range commits {
		commits[i].Own = true
	}
	return commits, err
}

// ProjectAt finds the project around a folder as a ref has it, since a branch may
// add or remove a .flowgate folder. With none it gives the top of the repository.
func ProjectAt(dir, ref string) (root string, files fs.FS, err error) {
	checkout, _ := gitdir.CheckoutOf(realPath(dir))
	for root = realPath(dir); ; root = filepath.Dir(root) {
		if files, err = tree.FilesAt(root, ref); err != nil {
			return "", nil, err
		}
		if _, missing := fs.Stat(files, ".flowgate"); !errors.Is(missing, fs.ErrNotExist) || root == checkout.Top {
			return root, files, nil
		}
	}
}

// PathInRepository is a folder from the top of its repository, or "".
func PathInRepository(dir string) string {
	dir = realPath(dir)
	checkout, _ := gitdir.CheckoutOf(dir)
	path, _ := filepath.Rel(checkout.Top, dir)
	return path
}
