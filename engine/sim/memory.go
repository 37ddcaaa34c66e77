package sim

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/conventional"
	"github.com/flowgate/flowgate/internal/glob"
)

// memory is a made-up project: a git repository whose first commit holds the
// scenario's files. Its clock moves one second with each thing that happens.
type memory struct {
	*answers
	clock time.Time
	files map[string]string
	// modified has the time of each file, and folders that of each folder.
	modified, folders map[string]time.Time
	first, committed  map[string]string
	setting
	// commits holds all that were made, with nil for one that was replaced.
	commits   []*world.Commit
	snapshots []snapshot
	kept      [][]string
	// start is the snapshot at which the work began, and call the one under way.
	start   int
	call    *world.Call
	changes []change
}

type snapshot struct {
	number           int
	files, committed map[string]string
	commits          int
}

var _ world.World = (*memory)(nil)

func newMemory(a *answers, files []edit, s setting) *memory {
	m := &memory{
		answers: a, setting: s, clock: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC),
		files: map[string]string{}, modified: map[string]time.Time{}, folders: map[string]time.Time{},
	}
	for _, file := range files {
		m.set(file.path, file.text)
	}
	m.first, m.committed = maps.Clone(m.files), maps.Clone(m.files)
	return m
}

// clone gives a project that can be changed without changing this one.
func (m *memory) clone() *memory {
	c := *m
	c.answers = &answers{env: maps.Clone(m.env), approved: slices.Clone(m.approved), commands: maps.Clone(m.commands), runs: maps.Clone(m.runs), tests: m.tests, before: m.before, worked: m.worked, others: slices.Clone(m.others)}
	c.changes = slices.Clone(m.changes)
	c.files, c.committed = maps.Clone(m.files), maps.Clone(m.committed)
	c.modified, c.folders = maps.Clone(m.modified), maps.Clone(m.folders)
	c.commits, c.snapshots, c.kept = slices.Clone(m.commits), slices.Clone(m.snapshots), slices.Clone(m.kept)
	return &c
}

func (m *memory) tick() time.Time {
	m.clock = m.clock.Add(time.Second)
	return m.clock
}

// set writes a file or, with no text, removes a file or a folder.
func (m *memory) set(name string, text *string) {
	m.noteChange(name)
	if text == nil {
		if m.Stat(name).Exists {
			gone := func(entry string) bool { return entry == name || strings.HasPrefix(entry, name+"/") }
			maps.DeleteFunc(m.files, func(file, _ string) bool { return gone(file) })
			maps.DeleteFunc(m.folders, func(folder string, _ time.Time) bool { return gone(folder) })
			m.folders[path.Dir(name)] = m.tick()
		}
		return
	}
	now := m.tick()
	// Each new entry changes the folder that it is made in.
	for entry, isNew := name, !m.Stat(name).Exists; isNew; entry = path.Dir(entry) {
		isNew = !m.Stat(path.Dir(entry)).Exists
		m.folders[path.Dir(entry)] = now
	}
	m.files[name], m.modified[name] = *text, now
}

func (m *memory) commit(c commit) error {
	if m.noGit {
		return errors.New("the scenario says `git: false`, so nothing can be committed")
	}
	files := c.files
	if files == nil {
		if files = m.differing(m.committed); len(files) == 0 && c.replaces == 0 {
			return errNothingToCommit
		}
	}
	for _, name := range files {
		if text, ok := m.files[name]; ok {
			m.committed[name] = text
		} else {
			delete(m.committed, name)
		}
	}
	for i, left := len(m.commits)-1, c.replaces; left > 0; i-- {
		if i < 0 {
			return errors.New("the scenario has not made that many commits to replace")
		}
		if old := m.commits[i]; old != nil {
			if c.files == nil {
				files = append(files, old.Files...)
			}
			m.commits[i], left = nil, left-1
		}
	}
	sum := sha256.Sum256(fmt.Append(nil, len(m.commits), c.subject))
	kind, scope := conventional.Parse(c.subject)
	m.commits = append(m.commits, &world.Commit{
		SHA: cmp.Or(c.sha, hex.EncodeToString(sum[:20])), Subject: c.subject, Type: kind, Scope: scope, Files: slices.Compact(slices.Sorted(slices.Values(files))),
		Own: m.call != nil,
	})
	if c.pushed {
		m.push()
	}
	return nil
}

func (m *memory) differing(before map[string]string) []string {
	names, after := []string{}, m.files
	for name, text := range after {
		if old, ok := before[name]; !ok || old != text {
			names = append(names, name)
		}
	}
	for name := range before {
		if _, ok := after[name]; !ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(glob.Outside(names, m.ignored), world.IsState)
}

// inProject cleans a path, and reports whether it stays in the project.
func inProject(name string) (string, bool) {
	name = path.Clean(name)
	return name, !path.IsAbs(name) && name != ".." && !strings.HasPrefix(name, "../") && !strings.HasPrefix(name, "~/")
}

func (m *memory) Resolve(name string) (string, bool) { return inProject(name) }

func (m *memory) Now() time.Time { return m.tick() }

func (m *memory) ReadFile(name string) ([]byte, error) {
	if text, ok := m.files[path.Clean(name)]; ok {
		return []byte(text), nil
	}
	if name != "" && m.Stat(name).IsDir {
		return nil, fmt.Errorf("%s is a folder, not a file", name)
	}
	return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
}

func (m *memory) Glob(pattern string) ([]string, error) {
	found := []string{}
	for name := range m.files {
		if glob.Match(pattern, name) && !world.IsState(name) {
			found = append(found, name)
		}
	}
	slices.Sort(found)
	return found, nil
}

func (m *memory) Stat(name string) world.FileInfo {
	name, inside := inProject(name)
	if !inside {
		return world.FileInfo{}
	}
	if _, ok := m.files[name]; ok {
		return world.FileInfo{Exists: true, Modified: m.modified[name]}
	}
	// A folder outlives its files, as on disk.
	if modified, ok := m.folders[name]; ok || name == "." {
		return world.FileInfo{Exists: true, IsDir: true, Modified: modified}
	}
	return world.FileInfo{Modified: m.Stat(path.Dir(name)).Modified}
}

func (m *memory) Snapshot() (world.Snapshot, error) {
	m.snapshots = append(m.snapshots, snapshot{number: len(m.snapshots), files: maps.Clone(m.files), committed: maps.Clone(m.committed), commits: len(m.commits)})
	return world.Snapshot(strconv.Itoa(len(m.snapshots) - 1)), nil
}

func (m *memory) recall(name world.Snapshot) (snapshot, error) {
	if name == "" {
		return snapshot{files: m.committed, commits: len(m.commits)}, nil
	}
	if name == firstCommit {
		return snapshot{number: -1, files: m.first, committed: m.first}, nil
	}
	index, err := strconv.Atoi(string(name))
	if err != nil || index < 0 || index >= len(m.snapshots) {
		return snapshot{}, fmt.Errorf("%q is not a snapshot of this run", name)
	}
	return m.snapshots[index], nil
}

func (m *memory) Changed(since world.Snapshot) ([]string, error) {
	then, err := m.recall(since)
	return slices.DeleteFunc(m.differing(then.files), world.IsPrivate), err
}

func (m *memory) ModifiedAfter(t time.Time) ([]string, error) {
	var names []string
	for name := range m.files {
		if m.modified[name].After(t) && !world.IsPrivate(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return glob.Outside(names, m.ignored), nil
}

func (m *memory) Commits(since world.Snapshot) ([]world.Commit, error) {
	then, err := m.recall(since)
	commits := []world.Commit{}
	for _, c := range m.commits[then.commits:] {
		if c != nil {
			commits = append(commits, *c)
		}
	}
	return commits, err
}

func (m *memory) Head() (string, bool, error) {
	switch {
	case m.noGit:
		return "", false, nil
	case len(m.commits) == 0:
		return strings.Repeat("0", 40), true, nil
	}
	return m.commits[len(m.commits)-1].SHA, true, nil
}

func (m *memory) Work(paths []string) ([]string, error) {
	return slices.DeleteFunc(glob.Outside(paths, m.ignored), world.IsPrivate), nil
}

func (m *memory) Keep(list []string) (string, error) {
	at := slices.IndexFunc(m.kept, func(kept []string) bool { return slices.Equal(kept, list) })
	if at < 0 {
		at, m.kept = len(m.kept), append(m.kept, list)
	}
	return strconv.Itoa(at), nil
}

func (m *memory) Kept(key string) ([]string, error) {
	at, err := strconv.Atoi(key)
	if err != nil || at < 0 || at >= len(m.kept) {
		return nil, fmt.Errorf("%q is not the key of a list that this run kept", key)
	}
	return m.kept[at], nil
}

func (m *memory) WriteFile(name string, data []byte) error {
	return m.change("write", name, new(string(data)))
}

func (m *memory) RemoveFile(name string) error { return m.change("remove", name, nil) }

func (m *memory) change(verb, name string, text *string) error {
	target, inside := inProject(name)
	switch {
	case !inside:
		return fmt.Errorf("cannot %s %s: it leads out of the project", verb, name)
	case strings.Contains("/"+strings.ToLower(target)+"/", "/.git/"):
		return fmt.Errorf("cannot %s %s: it leads into .git", verb, name)
	case world.IsState(strings.ToLower(target)):
		return fmt.Errorf("cannot %s %s: it leads into %s", verb, name, world.StateDir)
	case m.Stat(target).IsDir:
		return fmt.Errorf("cannot %s %s: it is a folder", verb, name)
	}
	m.set(target, text)
	return nil
}

func (m *memory) pause() { m.tick() }

func (m *memory) view() world.World { return m }
