package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/flowgate/flowgate/internal/gitdir"
)

// commitOf finds the commit that a ref names, or says how to get it.
func commitOf(dir, ref string) (string, error) {
	id, err := git(dir, "", "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
	if saidNo(err) {
		return "", fmt.Errorf("this clone has no commit %q; check the name, or fetch it: %s", ref, fetchAdvice(dir, ref))
	}
	return strings.TrimSpace(id), err
}

func fetchAdvice(dir, ref string) string {
	fetch := "git fetch "
	if isShallow(dir) {
		fetch += "--unshallow "
	}
	if IsObjectID(ref) {
		return "`" + fetch + "origin " + ref + "`"
	}
	return "`" + fetch + "origin '+refs/heads/*:refs/remotes/origin/*'`"
}

// BranchedFrom gives the last commit that HEAD shares with a ref.
func (s *Scan) BranchedFrom(ref string) (string, error) {
	commit, err := commitOf(s.dir, ref)
	if err != nil {
		return "", err
	}
	base, err := git(s.dir, "", "merge-base", "HEAD", commit)
	switch {
	case saidNo(err) && isShallow(s.dir):
		err = fmt.Errorf("this shallow clone lacks the commit at which HEAD left %s; run %s", ref, fetchAdvice(s.dir, ref))
	case saidNo(err):
		err = fmt.Errorf("HEAD and %s have no commit in common", ref)
	}
	return strings.TrimSpace(base), err
}

// CheckDepth gives an error, with what to fetch, for a clone that lacks the beginning of its history.
func (s *Scan) CheckDepth() error {
	if isShallow(s.dir) {
		return fmt.Errorf("this shallow clone lacks the commit at which the branch began; run %s", fetchAdvice(s.dir, ""))
	}
	return nil
}

func isShallow(dir string) bool {
	out, _ := git(dir, "", "rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(out) == "true"
}

// Staged gives the files that the next commit changes, with nil for a deleted
// one. What a merge only brings along is left out.
func (s *Scan) Staged() (map[string][]byte, error) {
	// `git commit -a` has its hooks look at an index of its own.
	var env []string
	if index := os.Getenv("GIT_INDEX_FILE"); filepath.IsAbs(index) {
		env = []string{"GIT_INDEX_FILE=" + index}
	}
	list := func(against ...string) ([]string, error) {
		out, err := gitWith(env, s.dir, "", slices.Concat([]string{"diff", "--cached", "--name-only", "-z", "--no-renames", "--relative"}, against, []string{"--"})...)
		return records(out), err
	}
	paths, err := list()
	if err != nil {
		return nil, err
	}
	if unlikeMerged, err := list("MERGE_HEAD"); err == nil {
		paths = slices.DeleteFunc(paths, func(path string) bool { return !slices.Contains(unlikeMerged, path) })
	}
	staged, err := s.readObjects(env, ":0", slices.DeleteFunc(slices.Clone(paths), hasLineBreak))
	for _, path := range paths {
		if _, found := staged[path]; !found && err == nil {
			staged[path] = nil
		}
	}
	return staged, err
}

// committedFiles is a folder as a commit has it. It follows links, and reads a
// submodule at the commit that is recorded for it.
type committedFiles struct {
	top, commit, prefix string
	links               int
}

// FilesAt gives a folder's files as a ref has them. A name may lead out of the
// folder, but not out of the repository.
func FilesAt(dir, ref string) (fs.FS, error) {
	checkout, found := gitdir.CheckoutOf(dir)
	if !found {
		return nil, errors.New("there is no diff to check, since this is no git repository")
	}
	prefix, _ := filepath.Rel(checkout.Top, dir)
	commit, err := commitOf(dir, ref)
	return committedFiles{top: checkout.Top, commit: commit, prefix: filepath.ToSlash(prefix)}, err
}

func (c committedFiles) Open(name string) (fs.File, error) {
	const mostLinks = 20
	full := path.Join(c.prefix, name)
	if !fs.ValidPath(full) || path.IsAbs(name) || c.links > mostLinks {
		return nil, errors.New("it lies outside the repository, so no commit has it")
	}
	object := c.commit
	for done, rest := "", full; rest != "" && rest != "."; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		entries, err := c.list(object)
		if err != nil {
			return nil, err
		}
		entry, found := entries[part]
		object, c.prefix = entry.id, done
		switch done = path.Join(done, part); {
		case !found:
			return nil, fs.ErrNotExist
		case entry.mode == submoduleMode:
			inner := committedFiles{top: filepath.Join(c.top, done), commit: object}
			if _, checkedOut := gitdir.CheckoutAt(inner.top); checkedOut {
				if _, err := commitOf(inner.top, object); err == nil {
					return inner.Open(path.Clean(rest))
				}
			}
			return nil, fmt.Errorf("the submodule %s lacks the commit %.12s; run `git submodule update --init`, and in it `git fetch origin %s`", done, object, object)
		case entry.kind == "blob":
			text, err := git(c.top, "", "cat-file", "blob", object)
			switch c.links++; {
			case err != nil:
				return nil, err
			case entry.mode == linkMode:
				return c.Open(path.Join(text, rest))
			case rest != "":
				return nil, fs.ErrNotExist
			}
			return fstest.MapFS{part: {Data: []byte(text)}}.Open(part)
		}
	}
	entries, err := c.list(object)
	folder := fstest.MapFS{}
	for name, entry := range entries {
		if folder[name] = new(fstest.MapFile); entry.kind != "blob" {
			folder[name].Mode = fs.ModeDir
		}
	}
	if err != nil {
		return nil, err
	}
	return folder.Open(".")
}

const linkMode = "120000"

type treeEntry struct{ mode, kind, id string }

func (c committedFiles) list(object string) (map[string]treeEntry, error) {
	out, err := git(c.top, "", "ls-tree", "-z", object)
	entries := map[string]treeEntry{}
	for _, record := range records(out) {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			entries[name] = treeEntry{fields[0], fields[1], fields[2]}
		}
	}
	return entries, err
}

// BranchAt gives the branch that a revision names in a folder, or "".
func BranchAt(dir, revision string) string {
	name, _ := git(dir, "", "rev-parse", "--symbolic-full-name", revision) // A folder that is yet to be made has none.
	if branch, isBranch := strings.CutPrefix(strings.TrimSpace(name), "refs/heads/"); isBranch {
		return branch
	}
	return ""
}
