package replay

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/stubs"
)

// project is the World of one recorded session: what its log shows, over
// today's files. It starts no process and writes to no disk.
type project struct {
	whereabouts
	history
	guesses
	today *today
	// start is when the run's work began.
	start   moment
	commits []commit
	// branch is the one checked out, and previous the one before.
	branch, previous string
	kept             map[string][]string
	approved         map[string]bool
}

// commit is taken to hold all that was changed before it.
type commit struct {
	world.Commit
	at moment
}

var _ world.World = (*project)(nil)

func newProject(where whereabouts, files *today) *project {
	return &project{
		whereabouts: where, history: newHistory(),
		today: files, kept: map[string][]string{}, approved: map[string]bool{},
	}
}

func (p *project) Now() time.Time { return p.tick() }

// Env gives today's variables, as the rules are today's too.
func (p *project) Env(name string) string {
	if home, found := p.home(); found && name == "HOME" {
		return home
	}
	return os.Getenv(name)
}

func (p *project) ReadFile(name string) ([]byte, error) {
	f := p.files[path.Clean(name)]
	switch {
	case f == nil:
		return p.today.ReadFile(name)
	case !f.exists:
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	case !f.isWhole:
		if p.guess(partialFile); p.otherwise && p.today.Stat(name).Exists {
			return p.today.ReadFile(name)
		}
	}
	return []byte(f.text), nil
}

func (p *project) Stat(name string) world.FileInfo {
	name = path.Clean(name)
	if f := p.files[name]; f != nil {
		return world.FileInfo{Exists: f.exists, Modified: f.modified}
	}
	if !fs.ValidPath(name) || strings.Contains(name, ":/") {
		// It lay on another machine, or at another time.
		return world.FileInfo{}
	}
	info := p.today.Stat(name)
	// Today's times would make every file newer than the session.
	if info.Modified = (time.Time{}); !info.Exists && p.folders[name] {
		return world.FileInfo{Exists: true, IsDir: true}
	}
	return info
}

// where lists, sorted, those of the session's files that pass a test.
func (p *project) where(wanted func(name string, f *file) bool) []string {
	names := []string{}
	for name, f := range p.files {
		if wanted(name, f) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (p *project) inFolder(folder string) []string {
	if !p.folders[folder] {
		return nil
	}
	folder += "/"
	return p.where(func(name string, f *file) bool { return f.exists && strings.HasPrefix(name, folder) })
}

func (p *project) Glob(pattern string) ([]string, error) {
	found, err := p.today.Glob(pattern)
	found = slices.DeleteFunc(slices.Clone(found), func(name string) bool { return p.files[name] != nil })
	// The plain beginning of the pattern spares most files the match.
	plain := path.Clean(pattern)
	plain = strings.TrimSuffix(plain[:strings.IndexAny(plain+"*", `*?[{\`)], ".")
	found = append(found, p.where(func(name string, f *file) bool {
		return f.exists && strings.HasPrefix(name, plain) && glob.Match(pattern, name)
	})...)
	slices.Sort(found)
	return found, err
}

func (p *project) isWork(name string) bool { return !world.IsPrivate(name) && !p.today.Ignores(name) }

func (p *project) Work(paths []string) ([]string, error) {
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !p.isWork(name) }), nil
}

func (p *project) Snapshot() (world.Snapshot, error) {
	return world.Snapshot(strconv.Itoa(int(p.now))), nil
}

func (p *project) recall(snapshot world.Snapshot) moment {
	if at, err := strconv.Atoi(string(snapshot)); err == nil && at >= 0 && moment(at) <= p.now {
		return moment(at)
	}
	return p.committed()
}

func (p *project) committed() moment {
	if len(p.commits) == 0 {
		return 0
	}
	return p.commits[len(p.commits)-1].at
}

func (p *project) Changed(since world.Snapshot) ([]string, error) {
	return p.changedSince(p.recall(since)), nil
}

func (p *project) changedSince(then moment) []string {
	return slices.DeleteFunc(p.differing(then), func(name string) bool { return !p.isWork(name) })
}

func (p *project) ModifiedAfter(t time.Time) ([]string, error) {
	return p.where(func(name string, f *file) bool { return f.exists && f.modified.After(t) && p.isWork(name) }), nil
}

func (p *project) Commits(since world.Snapshot) ([]world.Commit, error) {
	commits, then := []world.Commit{}, p.recall(since)
	for _, c := range p.commits {
		if c.at > then {
			commits = append(commits, c.Commit)
		}
	}
	return commits, nil
}

// sha names the commit at a moment.
func sha(at moment) string { return fmt.Sprintf("%07x%033d", int(at), 0) }

func (p *project) Head() (string, bool, error) { return sha(p.committed()), true, nil }

func (p *project) Base() (string, error) { return sha(0), nil }

func (p *project) Branch() (string, error) { return p.branch, nil }

func (p *project) BranchAt(folder, revision string) (string, error) {
	if _, inside := p.Resolve(folder); !inside {
		p.guess(otherRepository)
		return "", nil
	}
	if revision != "HEAD" {
		return p.previous, nil
	}
	return p.branch, nil
}

func (p *project) Branched() (world.Snapshot, error) {
	p.guess(earlierCommits)
	return "0", nil
}

// Uncommitted knows only the session's own changes, and no index.
func (p *project) Uncommitted(folder string, pathspecs []string, _ bool) ([]world.UncommittedFile, error) {
	p.guess(othersChanges)
	var files []world.UncommittedFile
	for _, name := range p.uncommittedIn(folder, pathspecs) {
		tracked := p.files[name].existedAt(p.committed())
		files = append(files, world.UncommittedFile{Path: name, Unstaged: tracked, Untracked: !tracked})
	}
	return files, nil
}

func (p *project) uncommittedIn(folder string, pathspecs []string) []string {
	folder, inside := p.Resolve(folder)
	return slices.DeleteFunc(p.changedSince(p.committed()), func(name string) bool {
		return !inside || len(pathspecs) > 0 && !slices.ContainsFunc(pathspecs, func(spec string) bool { return glob.Match(path.Join(folder, spec), name) })
	})
}

func (p *project) BeginWork([]string) (world.Snapshot, error) {
	p.start = p.now
	return p.Snapshot()
}

// watched is the project for the standing rules, whose work begins apart from a run's.
type watched struct{ *project }

func (w watched) BeginWork([]string) (world.Snapshot, error) { return w.Snapshot() }

func (p *project) BeginCall(world.Call) error { return nil }

func (p *project) EndCall(call world.Call) error {
	p.ranScript = p.ranScript || call.Script
	return nil
}

// Authored has every change, since a log holds no other than the agent's.
func (p *project) Authored(since world.Snapshot) (world.Authorship, error) {
	var found world.Authorship
	for _, name := range p.changedSince(p.recall(since)) {
		found.Files = append(found.Files, world.AuthoredFile{Path: name, Named: true, Uncommitted: p.files[name].differsFrom(p.committed())})
	}
	return found, nil
}

func (p *project) Original(name string) ([]byte, error) {
	f := p.files[name]
	switch {
	case f == nil:
		return p.today.ReadFile(name)
	case !f.existedAt(p.start):
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	text := p.textAt(f, p.start)
	if text == "" && f.isBlindSince(p.start) {
		return nil, fmt.Errorf("%s: %w", name, world.ErrNotKept)
	}
	return []byte(text), nil
}

func (p *project) textAt(f *file, then moment) string {
	if f.isBlindSince(then) {
		p.guess(earlierText)
	}
	return f.textAt(then)
}

func (p *project) TextsAt(at world.Snapshot, paths []string) (map[string][]byte, error) {
	texts, then := map[string][]byte{}, p.recall(at)
	for _, name := range paths {
		if f := p.files[name]; f != nil && f.existedAt(then) {
			texts[name] = []byte(p.textAt(f, then))
		} else if text, err := p.ReadFile(name); f == nil && err == nil {
			texts[name] = text
		}
	}
	return texts, nil
}

func (p *project) AuthoredDiff(since world.Snapshot, paths []string) (world.Diff, error) {
	before, _ := p.TextsAt(since, paths)
	return world.Compare(p, paths, before)
}

func (p *project) KeepTexts(world.Snapshot) {}

func (p *project) AddedStubs(since world.Snapshot, paths []string) ([]string, error) {
	return stubs.Search(paths, p.ReadFile, func(suspects []string) (world.Diff, error) { return p.AuthoredDiff(since, suspects) })
}

func (p *project) Keep(list []string) (string, error) {
	key := fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(list, "\x00"))))
	p.kept[key] = list
	return key, nil
}

func (p *project) Kept(key string) ([]string, error) {
	if list, ok := p.kept[key]; ok {
		return list, nil
	}
	return nil, fmt.Errorf("%q is not the key of a list that this run kept", key)
}

func (p *project) Approve(text string) error {
	p.approved[text] = true
	return nil
}

func (p *project) Allowed() bool { return true }

func (p *project) Approved(text string) (bool, error) { return p.approved[text], nil }

func (p *project) WriteFile(name string, data []byte) error {
	f, err := p.forAction(name)
	if err == nil {
		p.rewrite(f, string(data))
	}
	return err
}

func (p *project) RemoveFile(name string) error {
	f, err := p.forAction(name)
	if err == nil && f.exists {
		p.remove(f)
	}
	return err
}

func (p *project) forAction(name string) (*file, error) {
	if name = path.Clean(name); !fs.ValidPath(name) || world.IsState(name) {
		return nil, errors.New("cannot change " + name + ": it is no part of the project's work")
	}
	if f := p.files[name]; f != nil {
		return f, nil
	}
	text, err := p.today.ReadFile(name)
	return p.learn(name, err == nil, string(text), true), nil
}

func (p *project) switchTo(branch string) {
	if branch != p.branch {
		p.previous, p.branch = cmp.Or(p.branch, p.previous), branch
	}
}
