// Package world is everything that a step of the engine can learn from the
// outside or do to it. The real project and the simulator both implement it,
// so hooks, fired events and dry runs share one code path.
package world

import (
	"errors"
	"strings"
	"time"
)

// World is one project as a step sees it. Paths are relative to the project's
// root and use forward slashes.
type World interface {
	// Resolve turns a path as a tool call gives it (absolute, or relative to
	// the caller's folder) into a project path, following symbolic links.
	// The root itself is ".". Inside is false for a path outside the project.
	Resolve(path string) (resolved string, inside bool)
	// ReadFile returns a file's bytes; the error wraps fs.ErrNotExist when
	// there is none.
	ReadFile(path string) ([]byte, error)
	// Glob returns, sorted, the files that match. A file whose name is the
	// pattern itself matches, whatever characters it holds.
	Glob(pattern string) ([]string, error)
	// Stat describes a path. For one that is gone, Modified is the time at
	// which its nearest remaining folder last changed.
	Stat(path string) FileInfo
	// Env gives an environment variable, "" for one that is not set.
	Env(name string) string
	// Now is on the same clock as the times of files.
	Now() time.Time

	// Snapshot remembers the content of the project's files.
	Snapshot() (Snapshot, error)
	// Changed lists, sorted, the files that differ from a snapshot, new and
	// deleted ones included. Ignored files, private ones and what commands
	// leave behind are never listed; artifacts are the caller's to remove.
	Changed(since Snapshot) ([]string, error)
	// ModifiedAfter lists the files whose modification time is later than t,
	// with the same exceptions as Changed.
	ModifiedAfter(t time.Time) ([]string, error)
	// Commits lists, oldest first, the commits made since a snapshot.
	Commits(since Snapshot) ([]Commit, error)
	// Head tells whether git keeps the project, and its latest commit, if any.
	Head() (sha string, inGit bool, err error)
	// Work returns those of the paths, existing or not, that Changed could list.
	Work(paths []string) ([]string, error)
	// Branch gives the branch that is checked out, and Base the commit at which
	// it left the default branch. Each is "" where there is none.
	Branch() (string, error)
	Base() (string, error)
	// BranchAt gives the branch that a revision such as HEAD names, as git sees it
	// from a folder that a tool call gave.
	BranchAt(folder, revision string) (string, error)
	// Uncommitted lists what no commit holds, as git sees it from a folder that
	// is given as to Resolve, and that may lie in another repository. Without
	// pathspecs it covers all of that repository.
	Uncommitted(folder string, pathspecs []string, withIgnored bool) ([]UncommittedFile, error)

	// BeginWork takes the snapshot from which a run's work is counted. It keeps
	// what a later comparison of the tests needs, by the globs of test files.
	BeginWork(testFiles []string) (Snapshot, error)
	// BeginCall and EndCall are told of each tool call that may change files.
	// A call that the host denies has no end.
	BeginCall(call Call) error
	EndCall(call Call) error
	// Authored tells which of the changes since a snapshot those calls made.
	Authored(since Snapshot) (Authorship, error)
	// Original returns a file's bytes from before the run's work on it. The
	// error wraps fs.ErrNotExist if there was no such file.
	Original(path string) ([]byte, error)
	// AuthoredDiff gives the lines that those calls changed in some files since a
	// snapshot. TextsAt gives files just as a snapshot had them, with no entry for
	// one that was not there. For a file that was uncommitted both need
	// KeepTexts, or else go by its last commit.
	AuthoredDiff(since Snapshot, paths []string) (Diff, error)
	TextsAt(at Snapshot, paths []string) (map[string][]byte, error)
	KeepTexts(at Snapshot)
	// AddedStubs gives, as FILE:LINE, each stub and TODO among the lines of AuthoredDiff.
	AddedStubs(since Snapshot, paths []string) ([]string, error)
	// Branched is the project at Base or, with none, at the latest commit.
	Branched() (Snapshot, error)

	// Keep stores a list for the rest of the run, and Kept gives it back.
	Keep(list []string) (key string, err error)
	Kept(key string) ([]string, error)

	// Approve remembers for all later runs that the person has approved a text,
	// such as a command line, and Approved asks about one.
	Approve(text string) error
	Approved(text string) (bool, error)
	// Allowed is false while flowgate may not run the project's commands: see ErrNotAllowed.
	Allowed() bool

	// Command gives the result of a configured command. A change to a file
	// that matches artifacts does not make a remembered result stale.
	Command(name string, artifacts []string) (CommandResult, error)
	// Tests gives the result of the test suite, or of one named test.
	Tests(name string, artifacts []string) (TestResult, error)
	// TestsWith is Tests for a command line that is not in the config.
	TestsWith(command Command, artifacts []string) (TestResult, error)
	// TestsAgain gives the result of a second run of the suite on the same files.
	TestsAgain(artifacts []string) (TestResult, error)
	// TakeBaseline runs each test command that covers one of the paths and has
	// no earlier result, unless the run's work has already changed what it covers.
	TakeBaseline(paths, artifacts []string) error
	// TestBaseline gives the earlier results of the commands that Tests runs.
	TestBaseline(artifacts []string) (TestBaseline, error)

	// WriteFile replaces or creates a file, with its folders. It refuses a
	// path that leads out of the project, into .git or into StateDir.
	WriteFile(path string, data []byte) error
	// RemoveFile deletes a file that WriteFile could have written.
	RemoveFile(path string) error
	// Run executes a shell line in the project's root.
	Run(line string) (CommandResult, error)
}

// ErrNotRun is what Command and Tests wrap when they have no result at hand
// and may not start the command now.
var ErrNotRun = errors.New("only running it can tell")

// ErrPending is what Command and Tests wrap when the command was started and
// has no usable result yet. A later attempt picks it up.
var ErrPending = errors.New("pending")

// ErrNotAllowed is what Command, Tests, Run and the calls that change files wrap
// in a project whose commands the person has not allowed.
var ErrNotAllowed = errors.New("flowgate runs no command or action of this project until the person has sent `flowgate allow`")

// Snapshot names the content of a project at one moment. The zero Snapshot
// stands for the latest commit, or for an empty project where there is none.
type Snapshot string

// FileInfo is what a World knows about a path without reading it.
type FileInfo struct {
	Exists   bool
	IsDir    bool
	Modified time.Time
}

// UncommittedFile is a file that differs from the latest commit, or an ignored folder.
type UncommittedFile struct {
	// Path is absolute for one outside the project.
	Path                                 string
	Unstaged, Staged, Untracked, Ignored bool
}

// StateDir is where a project's runs are kept.
const StateDir = ".flowgate/state"

const agentMemoryDir = ".claude/agent-memory"

// IsState reports whether a path is StateDir or lies inside it.
func IsState(path string) bool { return under(path, StateDir) }

// IsPrivate reports whether a path is flowgate's own state or an agent's
// memory. Neither is ever part of the work.
func IsPrivate(path string) bool { return IsState(path) || under(path, agentMemoryDir) }

func under(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == '/')
}
