package sim

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/stubs"
)

// change is one write to a made-up file.
type change struct {
	path string
	// snapshots counts those that had been taken before it.
	snapshots int
	// call made it, or is nil for a change of someone else's.
	call *world.Call
}

func (m *memory) BeginWork([]string) (world.Snapshot, error) {
	m.start = len(m.snapshots)
	return m.Snapshot()
}

func (m *memory) BeginCall(call world.Call) error {
	m.call = &call
	return nil
}

func (m *memory) EndCall(world.Call) error {
	m.call = nil
	return nil
}

// noteChange gives a write to the call under way, if that can have made it.
func (m *memory) noteChange(path string) {
	call := m.call
	if call != nil && !call.Script && !call.Git && !glob.MatchAny(call.Writes, path) {
		call = nil
	}
	m.changes = append(m.changes, change{path: path, snapshots: len(m.snapshots), call: call})
}

func (m *memory) Authored(since world.Snapshot) (world.Authorship, error) {
	then, err := m.recall(since)
	changed, _ := m.Changed(since)
	var found world.Authorship
	for _, path := range changed {
		file, isOwn := world.AuthoredFile{Path: path, Uncommitted: !m.noGit && differs(m.files, m.committed, path)}, false
		file.Shared = differs(then.files, then.committed, path)
		for _, c := range m.changes {
			switch {
			case c.snapshots <= then.number || !glob.Match(c.path, path):
			case c.call == nil:
				file.Shared = true
			case glob.MatchAny(c.call.Writes, path):
				isOwn, file.Named = true, true
			default:
				isOwn, file.Denied = true, glob.MatchAny(c.call.Denied, path)
			}
		}
		if file.Shared = file.Shared && file.Uncommitted; isOwn {
			found.Files = append(found.Files, file)
		}
	}
	return found, err
}

func differs(a, b map[string]string, path string) bool {
	textA, inA := a[path]
	textB, inB := b[path]
	return textA != textB || inA != inB
}

func (m *memory) Original(path string) ([]byte, error) {
	if text, ok := m.snapshots[m.start].files[path]; ok {
		return []byte(text), nil
	}
	return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
}

func (m *memory) AuthoredDiff(since world.Snapshot, paths []string) (world.Diff, error) {
	before, err := m.TextsAt(since, paths)
	if err != nil {
		return world.Diff{}, err
	}
	return world.Compare(m, paths, before)
}

func (m *memory) BranchAt(string, string) (string, error) { return m.Branch() }

func (m *memory) TextsAt(at world.Snapshot, paths []string) (map[string][]byte, error) {
	then, err := m.recall(at)
	texts := map[string][]byte{}
	for _, path := range paths {
		if text, ok := then.files[path]; ok {
			texts[path] = []byte(text)
		}
	}
	return texts, err
}

func (*memory) KeepTexts(world.Snapshot) {}

// firstCommit is the snapshot of the scenario's own files, where any branch begins.
const firstCommit world.Snapshot = "first"

func (*memory) Branched() (world.Snapshot, error) { return firstCommit, nil }

func (m *memory) Branch() (string, error) {
	if m.noGit {
		return "", nil
	}
	return cmp.Or(m.branch, "main"), nil
}

func (m *memory) Base() (string, error) {
	head, _, err := m.Head()
	return head, err
}

// Uncommitted knows no index, so that every change is unstaged.
func (m *memory) Uncommitted(folder string, pathspecs []string, withIgnored bool) ([]world.UncommittedFile, error) {
	if _, inside := inProject(folder); !inside || m.noGit {
		return nil, nil
	}
	names := m.differing(m.committed)
	for _, name := range slices.Sorted(maps.Keys(m.files)) {
		if withIgnored && glob.MatchAny(m.ignored, name) {
			names = append(names, name)
		}
	}
	var files []world.UncommittedFile
	for _, name := range names {
		if len(pathspecs) == 0 || slices.ContainsFunc(pathspecs, func(spec string) bool { return glob.Match(folder+"/"+spec, name) }) {
			_, tracked := m.committed[name]
			ignored := glob.MatchAny(m.ignored, name)
			files = append(files, world.UncommittedFile{Path: name, Unstaged: tracked && !ignored, Untracked: !tracked && !ignored, Ignored: ignored})
		}
	}
	return files, nil
}

// push gives a remote all the commits made so far.
func (m *memory) push() {
	m.commits = slices.Clone(m.commits)
	for i, c := range m.commits {
		if c != nil {
			pushed := *c
			pushed.Pushed, m.commits[i] = true, &pushed
		}
	}
}

// AddedStubs gives the place of each stub that the run's calls have added to some files.
func (m *memory) AddedStubs(since world.Snapshot, paths []string) ([]string, error) {
	return stubs.Search(paths, m.ReadFile, func(suspects []string) (world.Diff, error) { return m.AuthoredDiff(since, suspects) })
}
