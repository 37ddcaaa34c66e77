package tree

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// Change is a file whose content differs from an earlier State.
type Change struct {
	Path string
	// New is true if the State had no such file, Tracked if git tracked it then.
	New, Tracked bool
}

// move is how a path differs between two commits; "" is no file.
type move struct {
	from, to  string
	submodule bool
	// wasExecutable is the mode in the earlier commit.
	wasExecutable bool
}

// Since lists, sorted, the files that differ from an earlier State.
func (s *Scan) Since(old State) ([]Change, error) {
	moves, err := s.movesSince(old.head)
	if err != nil {
		return nil, err
	}
	changes, err := s.sinceNested(old, moves)
	if err != nil {
		return nil, err
	}
	recorded, err := s.sinceRecorded(old)
	if err != nil {
		return nil, err
	}
	committed, err := s.sinceCommitted(old, moves)
	if err != nil {
		return nil, err
	}
	changes = slices.Concat(changes, recorded, committed)
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(changes, func(a, b Change) bool { return a.Path == b.Path }), nil
}

// sinceRecorded judges the files whose bytes the State recorded. Comparing
// bytes with bytes makes it immaterial what was staged or committed since.
func (s *Scan) sinceRecorded(old State) ([]Change, error) {
	var changes []Change
	var unlisted []string
	for path, was := range old.files {
		if s.content(path, was).id == was.id {
			continue
		}
		if _, listed := s.listed[path]; !listed && was.untracked && s.content(path, was).id != "" {
			unlisted = append(unlisted, path)
		} else {
			changes = append(changes, Change{Path: path, New: was.id == "", Tracked: !was.untracked})
		}
	}
	if len(unlisted) == 0 || !s.inGit {
		return changes, nil
	}
	// These have been committed since, or have come to be ignored.
	unlisted = slices.DeleteFunc(unlisted, s.inNested)
	if len(unlisted) == 0 {
		return changes, nil
	}
	ignored, err := ignoredAmong(s.dir, unlisted)
	slices.Sort(ignored)
	for _, path := range unlisted {
		if _, found := slices.BinarySearch(ignored, path); !found {
			changes = append(changes, Change{Path: path})
		}
	}
	return changes, err
}

func (s *Scan) inNested(path string) bool {
	for dir := range s.nested {
		if strings.HasPrefix(path, dir+"/") {
			return true
		}
	}
	return false
}

// sinceCommitted judges the files that were as the State's commit has them.
func (s *Scan) sinceCommitted(old State, moves map[string]move) ([]Change, error) {
	var changes []Change
	var doubtful, blobs []string
	judge := func(path, was string, entry listing) {
		if _, recorded := old.files[path]; recorded || s.nested[path] != nil {
			return
		}
		var differs bool
		switch {
		case entry.staged != "":
			differs = entry.staged != was
		case entry.edited && entry.committed == was:
			differs = true
		default:
			info, err := os.Lstat(s.abs(path))
			present := err == nil && !info.IsDir()
			differs = present != (was != "") || present && s.ContentID(path) != was
			if differs && present && was != "" && info.Mode().IsRegular() {
				doubtful, blobs = append(doubtful, path), append(blobs, was)
				return
			}
		}
		if differs {
			changes = append(changes, Change{Path: path, New: was == "", Tracked: was != ""})
		}
	}
	for path, entry := range s.listed {
		if moved, ok := moves[path]; ok {
			judge(path, moved.from, entry)
		} else {
			judge(path, entry.committed, entry)
		}
	}
	for path, moved := range moves {
		if _, listed := s.listed[path]; !listed {
			judge(path, moved.from, listing{staged: moved.to})
		}
	}
	if len(doubtful) == 0 {
		return changes, nil
	}
	// Their bytes differ from the blob, which a filter alone may account for.
	ids, err := s.filtered(doubtful)
	if err != nil {
		return nil, err
	}
	for i, path := range doubtful {
		if ids[i] != blobs[i] {
			changes = append(changes, Change{Path: path, Tracked: true})
		}
	}
	return changes, nil
}

// sinceNested judges the files of submodules and other inner repositories.
func (s *Scan) sinceNested(old State, moves map[string]move) ([]Change, error) {
	var changes []Change
	for dir, moved := range moves {
		if moved.submodule {
			if err := s.descend(dir); err != nil {
				return nil, err
			}
		}
	}
	for dir := range old.nested {
		if err := s.descend(dir); err != nil {
			return nil, err
		}
		if s.nested[dir] == nil {
			changes = append(changes, Change{Path: dir, Tracked: true})
		}
	}
	for dir, inner := range s.nested {
		was, recorded := old.nested[dir]
		if moved, ok := moves[dir]; ok && !recorded {
			was = AtCommit(moved.from)
		} else if !recorded {
			was = AtCommit(s.listed[dir].committed)
		}
		if !recorded && was.head == "" {
			was = old.below(dir)
		}
		found, err := inner.Since(was)
		if err != nil {
			return nil, err
		}
		for _, change := range found {
			change.Path = dir + "/" + change.Path
			changes = append(changes, change)
		}
	}
	return changes, nil
}

// below is the part of a State in a folder that was not yet a repository.
func (s State) below(dir string) State {
	part := State{files: map[string]file{}}
	for path, content := range s.files {
		if inner, ok := strings.CutPrefix(path, dir+"/"); ok {
			part.files[inner] = content
		}
	}
	return part
}

func (s *Scan) movesSince(head string) (map[string]move, error) {
	if moves, known := s.moves[head]; known || head == s.head {
		return moves, nil
	}
	if !s.inGit {
		return nil, fmt.Errorf("%s was at commit %.12s, but git or the repository is gone", s.dir, head)
	}
	ends := []string{head, s.head}
	if unborn := slices.Index(ends, ""); unborn >= 0 {
		emptyTree, err := git(s.dir, "", "hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return nil, err
		}
		ends[unborn] = strings.TrimSpace(emptyTree)
	}
	out, err := git(s.dir, "", "diff-tree", "-r", "-z", "--no-renames", "--relative", "--ignore-submodules=none", ends[0], ends[1])
	if err != nil {
		return nil, err
	}
	moves := map[string]move{}
	for pair := range slices.Chunk(records(out), 2) {
		f := strings.Fields(pair[0]) // :mode mode from to status
		if len(f) != 5 || len(pair) != 2 {
			return nil, fmt.Errorf("git diff-tree printed a record of an unknown form: %q", pair)
		}
		moves[pair[1]] = move{from: blob(f[2]), to: blob(f[3]), submodule: f[1] == submoduleMode, wasExecutable: f[0] == ":"+executableMode}
	}
	s.moves[head] = moves
	return moves, nil
}
