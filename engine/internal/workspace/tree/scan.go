// Package tree tells which files of a folder have changed since some moment.
// In a git repository it looks only at what differs from HEAD; elsewhere it
// walks the folder.
package tree

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/flowgate/flowgate/internal/gitdir"
)

// Skip reports whether a file that git does not track is of no interest.
type Skip func(path string) bool

func (skip Skip) below(dir string) Skip {
	return func(path string) bool { return skip(dir + "/" + path) }
}

// Scan is a folder as it is now. Files are read only when needed, so a Scan is
// good for a moment; Record gives what can be kept.
type Scan struct {
	dir    string
	prefix string // dir, from the top of the working tree
	inGit  bool
	head   string
	branch string
	began  time.Time
	skip   Skip
	known  Statuses
	// listed has what may differ from head: without git, every file.
	listed map[string]listing
	// nested has the submodules that differ from head, and other repositories.
	nested map[string]*Scan
	read   map[string]file
	// moves has, by commit, what differs between it and head.
	moves map[string]map[string]move
}

// InGit reports whether git speaks for the folder.
func (s *Scan) InGit() bool { return s.inGit }

// listing is what `git status` says of a path.
type listing struct {
	untracked bool
	// committed is the blob in HEAD, or "" for none.
	committed string
	// staged is the blob that git would store for the file, if it has said so.
	staged string
	// edited is true when git found the content to differ from HEAD.
	edited bool
	// executable is the mode in HEAD.
	executable bool
}

const (
	submoduleMode  = "160000"
	executableMode = "100755"
)

// Empty is the Scan of a folder with nothing in it.
func Empty(dir string, skip Skip) *Scan {
	return &Scan{
		dir: dir, began: time.Now(), skip: skip,
		listed: map[string]listing{}, nested: map[string]*Scan{}, read: map[string]file{}, moves: map[string]map[string]move{},
	}
}

// Look scans a folder, whose path must hold no symbolic link.
func Look(dir string, skip Skip, known Statuses) (*Scan, error) {
	s := Empty(dir, skip)
	s.known = known
	var err error
	if s.prefix, s.inGit, err = locate(dir); err != nil {
		return nil, err
	}
	if s.inGit {
		return s, s.status()
	}
	return s, walk(dir, func(path string) {
		if !skip(path) {
			s.listed[path] = listing{untracked: true}
		}
	})
}

func (s *Scan) abs(path string) string { return filepath.Join(s.dir, filepath.FromSlash(path)) }

// Untracked reports whether a file is there without git tracking it.
func (s *Scan) Untracked(path string) bool {
	s, path = s.holder(path)
	return s.listed[path].untracked
}

// Uncommitted reports whether a file differs from the HEAD of the repository
// that holds it.
func (s *Scan) Uncommitted(path string) bool {
	s, path = s.holder(path)
	_, listed := s.listed[path]
	return listed && s.inGit
}

// holder finds the innermost repository around a path, and the path from there.
func (s *Scan) holder(path string) (*Scan, string) {
	for dir, inner := range s.nested {
		if below, ok := strings.CutPrefix(path, dir+"/"); ok {
			return inner.holder(below)
		}
	}
	return s, path
}

func (s *Scan) status() error {
	answer, err := s.known.ask(s)
	if err != nil {
		return err
	}
	s.began = time.Unix(0, answer.began)
	for _, record := range records(answer.output) {
		if err := s.note(record); err != nil {
			return err
		}
	}
	return nil
}

// note takes in one record of porcelain v2.
func (s *Scan) note(record string) error {
	switch kind, rest, _ := strings.Cut(record, " "); kind {
	case "#":
		if head, ok := strings.CutPrefix(rest, "branch.oid "); ok && head != "(initial)" {
			s.head = head
		}
		if branch, ok := strings.CutPrefix(rest, "branch.head "); ok && branch != "(detached)" {
			s.branch = branch
		}
		return nil
	case "?":
		path := strings.TrimPrefix(rest, s.prefix)
		if dir, ok := strings.CutSuffix(path, "/"); ok {
			return s.descend(dir)
		}
		// After `git rm --cached` a path is listed twice.
		if _, twice := s.listed[path]; !twice && !s.skip(path) {
			s.listed[path] = listing{untracked: true}
		}
		return nil
	case "1": // XY sub mH mI mW hH hI path
		if f := strings.SplitN(rest, " ", 8); len(f) == 8 {
			entry := listing{committed: blob(f[5]), edited: f[0] == ".M" && f[3] == f[4], executable: f[2] == executableMode}
			if f[0][1] == '.' {
				entry.staged = blob(f[6])
			}
			return s.list(f[7], entry, f[4])
		}
	case "u": // XY sub m1 m2 m3 mW h1 h2 h3 path; stage 2 is HEAD's
		if f := strings.SplitN(rest, " ", 10); len(f) == 10 {
			return s.list(f[9], listing{committed: blob(f[7])}, f[5])
		}
	}
	return fmt.Errorf("git status printed a record of an unknown form: %q", record)
}

func (s *Scan) list(path string, entry listing, mode string) error {
	path = strings.TrimPrefix(path, s.prefix)
	s.listed[path] = entry
	if mode == submoduleMode {
		return s.descend(path)
	}
	return nil
}

// descend scans a repository inside this one. A linked worktree is another
// copy of a project, not a part of this one.
func (s *Scan) descend(dir string) error {
	if checkout, ok := gitdir.CheckoutAt(s.abs(dir)); !ok || checkout.Linked || s.nested[dir] != nil {
		return nil
	}
	inner, err := Look(s.abs(dir), s.skip.below(dir), s.known)
	if err == nil {
		s.nested[dir] = inner
	}
	return err
}

// blob gives "" for git's id of all zeros.
func blob(id string) string {
	if strings.Trim(id, "0") == "" {
		return ""
	}
	return id
}
