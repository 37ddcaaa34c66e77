package tree

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/world"
)

// Commit is a commit with what tells who made it. Its Type, Scope and Own are
// left to the caller.
type Commit struct {
	world.Commit
	// Parent is the first, or "" for a root commit.
	Parent string
	// Origin stays the same when the commit is rebased.
	Origin    string
	Committed time.Time
}

// Commits lists, oldest first, the commits that HEAD has and a State had not.
func Commits(dir string, since State) ([]Commit, error) {
	if _, inGit, err := locate(dir); err != nil || !inGit {
		return nil, err
	}
	head, err := git(dir, "", "rev-parse", "--quiet", "--verify", "HEAD")
	if head = strings.TrimSpace(head); saidNo(err) || err == nil && head == since.head {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if since.head != "" {
		head = since.head + ".." + head
	}
	commits, err := log(dir, "", "--reverse", "--topo-order", head)
	if err != nil {
		return nil, err
	}
	out, err := git(dir, "", "rev-list", head, "--not", "--remotes", "--")
	local := strings.Fields(out)
	slices.Sort(local)
	for i := range commits {
		_, isLocal := slices.BinarySearch(local, commits[i].SHA)
		commits[i].Pushed = !isLocal
	}
	return commits, err
}

// Describe reads commits by their ids, and leaves out those that are gone.
func Describe(dir string, ids []string) ([]Commit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return log(dir, strings.Join(ids, "\n")+"\n", "--no-walk=unsorted", "--ignore-missing", "--stdin")
}

func log(dir, stdin string, selection ...string) ([]Commit, error) {
	// No path begins with a slash, so one marks each commit's own record.
	out, err := git(dir, stdin, slices.Concat([]string{
		"log", "-z", "--name-only", "--no-renames", "--relative", "--root", "--no-show-signature", "--no-color", "--encoding=UTF-8",
		"--format=/%H %P%n%ct%n%at %ae%n%s%n%b",
	}, selection, []string{"--"})...)
	var commits []Commit
	first := false
	for _, record := range records(out) {
		if header, ok := strings.CutPrefix(record, "/"); ok {
			commits, first = append(commits, readCommit(header)), true
		} else if len(commits) > 0 {
			if first {
				record, first = strings.TrimPrefix(record, "\n"), false
			}
			last := &commits[len(commits)-1]
			last.Files = append(last.Files, record)
		}
	}
	return commits, err
}

func readCommit(header string) Commit {
	var lines [5]string
	copy(lines[:], strings.SplitN(header, "\n", len(lines)))
	sha, parents, _ := strings.Cut(lines[0], " ")
	parent, _, isMerge := strings.Cut(parents, " ")
	seconds, _ := strconv.ParseInt(lines[1], 10, 64)
	return Commit{
		Commit: world.Commit{SHA: sha, Subject: lines[3], Body: strings.TrimSpace(lines[4]), Merge: isMerge, Files: []string{}},
		Parent: parent, Origin: lines[2] + " " + lines[3], Committed: time.Unix(seconds, 0),
	}
}

// Branch gives the branch that is checked out, or "".
func (s *Scan) Branch() string { return s.branch }

// Base gives the commit at which HEAD left the default branch, or "".
func (s *Scan) Base() (string, error) {
	if s.head == "" {
		return "", nil
	}
	defaults := []string{"refs/remotes/origin/HEAD", "refs/remotes/origin/main", "refs/remotes/origin/master", "refs/heads/main", "refs/heads/master"}
	out, err := git(s.dir, "", append([]string{"for-each-ref", "--format=%(refname)"}, defaults...)...)
	present := strings.Fields(out)
	at := slices.IndexFunc(defaults, func(ref string) bool { return slices.Contains(present, ref) })
	if err != nil || at < 0 {
		return "", err
	}
	base, err := git(s.dir, "", "merge-base", s.head, defaults[at])
	if saidNo(err) {
		err = nil // A shallow clone, or a history of its own.
	}
	return strings.TrimSpace(base), err
}

// BranchesHolding lists the local branches that have one of the commits which HEAD lacks.
func (s *Scan) BranchesHolding(commits []string) ([]string, error) {
	if s.head == "" {
		return nil, nil
	}
	out, err := git(s.dir, "", slices.Concat([]string{"rev-list", "--ignore-missing"}, commits, []string{"^" + s.head, "--"})...)
	args := []string{"for-each-ref", "--format=%(refname:short)"}
	for _, sha := range strings.Fields(out) {
		if slices.Contains(commits, sha) {
			args = append(args, "--contains="+sha)
		}
	}
	if err != nil || len(args) == 2 {
		return nil, err
	}
	out, err = git(s.dir, "", append(args, "refs/heads")...)
	return strings.Fields(out), err
}
