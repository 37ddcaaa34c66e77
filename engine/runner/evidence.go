package runner

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
)

// Evidence is what a step learned from the project: enough to play it again,
// without a work file's text.
type Evidence struct {
	// Files holds the artifacts that differ from when the journal last had
	// them, null for one that is missing. Of other files read, Sums has a digest.
	Files    map[string]*string             `json:"files,omitempty"`
	Sums     map[string]string              `json:"sums,omitempty"`
	Commands map[string]world.CommandResult `json:"commands,omitempty"`
	// Tests are by the name asked for, "" for the whole suite, or by one of TestLines.
	Tests     map[string]world.TestResult `json:"tests,omitempty"`
	TestLines []string                    `json:"test_lines,omitempty"`
	// PendingCommands and PendingTests name those that were started and gave no result.
	PendingCommands []string `json:"pending_commands,omitempty"`
	PendingTests    []string `json:"pending_tests,omitempty"`
	// Env holds variables, with "set" for a value that is long enough to be a
	// secret and is no path in the project.
	Env map[string]string `json:"env,omitempty"`
	// Approved lists the texts that were found to have the person's approval.
	Approved []string `json:"approved,omitempty"`

	// Modified has, in Unix nanoseconds, the time of each file looked at. For a
	// path with nothing there it has its folder's, negated. Folders lists the
	// paths that were folders.
	Modified map[string]int64    `json:"modified,omitempty"`
	Folders  []string            `json:"folders,omitempty"`
	Globs    map[string][]string `json:"globs,omitempty"`
	// Snapshots are those that the step took. Changed and Commits are by the
	// snapshot compared with.
	Snapshots []world.Snapshot                  `json:"snapshots,omitempty"`
	Changed   map[world.Snapshot][]string       `json:"changed,omitempty"`
	Commits   map[world.Snapshot][]world.Commit `json:"commits,omitempty"`
	// Authored has, by snapshot too, the changes that were the run's own.
	Authored map[world.Snapshot][]world.AuthoredFile `json:"authored,omitempty"`
	// TestsBefore is the result that the suite was compared with, and TestsAgain its second run.
	TestsBefore world.TestResult `json:"tests_before,omitzero"`
	TestsAgain  world.TestResult `json:"tests_again,omitzero"`
	// Ignored lists paths that were found to be no part of the work.
	Ignored []string `json:"ignored,omitempty"`
	NoGit   bool     `json:"no_git,omitempty"`

	// Wrote lists the files that actions wrote or removed, and Ran has their exit codes by line.
	Wrote []string       `json:"wrote,omitempty"`
	Ran   map[string]int `json:"ran,omitempty"`
	// Waited has the milliseconds that the step spent waiting for each command.
	Waited map[string]int64 `json:"waited_ms,omitempty"`
}

// mostRecorded bounds each list of paths or commits, and so the cost of an
// entry. A longer one is left out.
const mostRecorded = 500

// mostArtifactBytes bounds the file contents in one entry.
const mostArtifactBytes = 1 << 20

// recorder is a World that remembers its first answers for the journal.
type recorder struct {
	world.World
	// files holds each file as first read, nil if it was missing.
	files    map[string][]byte
	evidence Evidence
}

func newRecorder(w world.World) *recorder { return &recorder{World: w, files: map[string][]byte{}} }

func keepFirst[K comparable, V any](values *map[K]V, key K, value V) {
	if *values == nil {
		*values = map[K]V{}
	}
	if _, known := (*values)[key]; !known {
		(*values)[key] = value
	}
}

func addOnce[V comparable](list *[]V, item V) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}

func keepList[K comparable, V any](lists *map[K][]V, key K, list []V, err error) {
	if err == nil && len(list) <= mostRecorded {
		keepFirst(lists, key, append([]V{}, list...))
	}
}

// ownWork reports whether an action of this step has written a path, whose
// content is then no longer what the step found.
func (r *recorder) ownWork(path string) bool { return slices.Contains(r.evidence.Wrote, path) }

func (r *recorder) ReadFile(path string) ([]byte, error) {
	data, err := r.World.ReadFile(path)
	path = glob.Clean(path)
	if _, known := r.files[path]; !known && !r.ownWork(path) && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		r.files[path] = data
		r.look([]string{path})
	}
	return data, err
}

func (r *recorder) Stat(path string) world.FileInfo {
	info := r.World.Stat(path)
	switch path = glob.Clean(path); {
	case r.ownWork(path) || len(r.evidence.Modified) >= 2*mostRecorded:
	case info.IsDir:
		addOnce(&r.evidence.Folders, path)
	case info.Exists:
		keepFirst(&r.evidence.Modified, path, max(info.Modified.UnixNano(), 1))
	default:
		keepFirst(&r.evidence.Modified, path, -max(info.Modified.UnixNano(), 1))
	}
	return info
}

// look notes when files were written, which places the edits that no hook saw.
func (r *recorder) look(paths []string) {
	for _, path := range paths[:min(len(paths), mostRecorded)] {
		if _, known := r.evidence.Modified[path]; !known {
			r.Stat(path)
		}
	}
}

func (r *recorder) Glob(pattern string) ([]string, error) {
	paths, err := r.World.Glob(pattern)
	keepList(&r.evidence.Globs, pattern, paths, err)
	return paths, err
}

func (r *recorder) Env(name string) string {
	const mostBytes = 8
	value := r.World.Env(name)
	kept := value
	if len(value) > mostBytes {
		kept = "set"
		if path, inside := r.Resolve(value); inside && r.World.Stat(path).Exists {
			kept = path
		}
	}
	put(&r.evidence.Env, name, kept)
	return value
}

func (r *recorder) Approved(text string) (bool, error) {
	approved, err := r.World.Approved(text)
	if approved {
		addOnce(&r.evidence.Approved, text)
	}
	return approved, err
}

func (r *recorder) Snapshot() (world.Snapshot, error) {
	snapshot, err := r.World.Snapshot()
	if err == nil {
		addOnce(&r.evidence.Snapshots, snapshot)
	}
	return snapshot, err
}

func (r *recorder) Changed(since world.Snapshot) ([]string, error) {
	paths, err := r.World.Changed(since)
	keepList(&r.evidence.Changed, since, paths, err)
	return paths, err
}

func (r *recorder) Commits(since world.Snapshot) ([]world.Commit, error) {
	commits, err := r.World.Commits(since)
	keepList(&r.evidence.Commits, since, commits, err)
	return commits, err
}

func (r *recorder) BeginWork(testFiles []string) (world.Snapshot, error) {
	snapshot, err := r.World.BeginWork(testFiles)
	if err == nil {
		addOnce(&r.evidence.Snapshots, snapshot)
	}
	return snapshot, err
}

func (r *recorder) Authored(since world.Snapshot) (world.Authorship, error) {
	found, err := r.World.Authored(since)
	keepList(&r.evidence.Authored, since, found.Files, err)
	if len(found.Files) > 0 {
		// Playing the step again takes the other changes too.
		_, _ = r.Changed(since)
	}
	return found, err
}

func (r *recorder) TestBaseline(artifacts []string) (world.TestBaseline, error) {
	before, err := r.World.TestBaseline(artifacts)
	r.evidence.TestsBefore = before.Result
	r.evidence.TestsBefore.Tail = ""
	return before, err
}

func (r *recorder) TestsAgain(artifacts []string) (world.TestResult, error) {
	result, err := r.World.TestsAgain(artifacts)
	r.evidence.TestsAgain = result
	return result, err
}

func (r *recorder) Head() (string, bool, error) {
	sha, inGit, err := r.World.Head()
	r.evidence.NoGit = err == nil && !inGit
	return sha, inGit, err
}

func (r *recorder) Work(paths []string) ([]string, error) {
	work, err := r.World.Work(paths)
	for _, path := range paths[:min(len(paths), mostRecorded)] {
		if err == nil && !slices.Contains(work, path) {
			addOnce(&r.evidence.Ignored, path)
		}
	}
	return work, err
}

func keepResult[R any](results *map[string]R, pending *[]string, key string, result R, err error) {
	if err == nil {
		put(results, key, result)
	} else if !errors.Is(err, world.ErrNotRun) {
		addOnce(pending, key)
	}
}

func (r *recorder) Command(name string, artifacts []string) (world.CommandResult, error) {
	result, err := r.World.Command(name, artifacts)
	keepResult(&r.evidence.Commands, &r.evidence.PendingCommands, name, result, err)
	return result, err
}

func (r *recorder) Tests(name string, artifacts []string) (world.TestResult, error) {
	result, err := r.World.Tests(name, artifacts)
	keepResult(&r.evidence.Tests, &r.evidence.PendingTests, name, result, err)
	return result, err
}

func (r *recorder) TestsWith(command world.Command, artifacts []string) (world.TestResult, error) {
	result, err := r.World.TestsWith(command, artifacts)
	keepResult(&r.evidence.Tests, &r.evidence.PendingTests, command.Run, result, err)
	addOnce(&r.evidence.TestLines, command.Run)
	return result, err
}

func (r *recorder) WriteFile(path string, data []byte) error {
	err := r.World.WriteFile(path, data)
	if err == nil {
		addOnce(&r.evidence.Wrote, glob.Clean(path))
	}
	return err
}

func (r *recorder) RemoveFile(path string) error {
	err := r.World.RemoveFile(path)
	if err == nil {
		addOnce(&r.evidence.Wrote, glob.Clean(path))
	}
	return err
}

func (r *recorder) Run(line string) (world.CommandResult, error) {
	result, err := r.World.Run(line)
	if err != nil || !result.OK && result.Code == 0 {
		put(&r.evidence.Ran, line, 1)
	} else {
		put(&r.evidence.Ran, line, result.Code)
	}
	return result, err
}
