// Package workspace is the real World: a project's files, its git repository,
// its commands and the clock.
package workspace

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/flowgate/flowgate/engine/internal/statedir"
	"github.com/flowgate/flowgate/engine/internal/workspace/ledger"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
)

// Options places a Workspace. Its folders are absolute.
type Options struct {
	// Root is the checkout in which paths are judged and commands run. It may
	// be a subfolder of a git repository, or in none.
	Root string
	// Home is the project that holds the state folder. It differs from Root
	// when the session is in a linked worktree.
	Home string
	// Dir is the caller's folder, for Resolve.
	Dir string
	// RunDir holds the run's snapshots and jobs; "" when there is no run. It is
	// created when first needed, and may be renamed between steps.
	RunDir string
	// ReadOnly stores nothing and starts no configured command.
	ReadOnly bool
	// Rehearse lets a ReadOnly workspace run the project's suite all the same.
	Rehearse bool
	Commands map[string][]world.Command
	// Worker is the argv that, given one more argument, makes a new process
	// pass that to Work.
	Worker []string
	// Start is the snapshot from which the run's work is counted, once it has begun.
	Start world.Snapshot
	Place Place
	// Watching is set for standing rules. They never end, so their results of
	// the suite become no baseline and no debt.
	Watching bool
	// Findings, if set, is shared with the other workspaces of one hook call.
	Findings *Findings
	// MayRun and MayWrite, if set, say whether the person allows the project's commands, and actions on its files.
	MayRun, MayWrite func() bool
	// Unscanned takes the root for empty, where it is too wide to look through.
	Unscanned bool
}

// Place is where flowgate itself is running, which decides who may run the suite.
type Place int

// The values of Place.
const (
	// Outside is a hook or the person's terminal.
	Outside Place = iota
	// InCall is the agent's shell, whose sandbox and variables may change what
	// the tests do. A result from there serves no one else.
	InCall
	// InRehearsedCall is the same when the hook before the call has run the
	// suite for it, and so can again.
	InRehearsedCall
)

// Workspace is a project as one step sees it. It is not safe for concurrent use.
type Workspace struct {
	options   Options
	realRoot  string
	scan      *tree.Scan
	leftovers *leftovers
	states    map[world.Snapshot]tree.State
	wanted    *request
	held      map[string]*heldResult
	kept      map[string][]string
	realHome  string
	// ended is set once the step's tool call is in the ledger.
	ended bool
	// accounted has, by suite, the id of the result that was last taken note of.
	accounted map[string]string

	// These last as long as the scan.
	entries   []ledger.Entry
	authored  map[world.Snapshot]world.Authorship
	histories map[world.Snapshot]map[string]history
	logs      map[world.Snapshot][]tree.Commit
	rewritten map[string]bool
	outer     *tree.Scan
}

var _ world.World = (*Workspace)(nil)

// New does no I/O.
func New(options Options) *Workspace {
	if options.Home == "" {
		options.Home = options.Root
	}
	if options.Findings == nil {
		options.Findings = NewFindings()
	}
	if options.Dir == "" {
		options.Dir = options.Root
	}
	return &Workspace{
		options: options, states: map[world.Snapshot]tree.State{}, held: map[string]*heldResult{}, kept: map[string][]string{},
		histories: map[world.Snapshot]map[string]history{},
		accounted: map[string]string{}, authored: map[world.Snapshot]world.Authorship{}, logs: map[world.Snapshot][]tree.Commit{},
	}
}

// Env gives an environment variable.
func (*Workspace) Env(name string) string { return os.Getenv(name) }

// Now gives the time.
func (*Workspace) Now() time.Time { return time.Now() }

// root is Root without symbolic links.
func (w *Workspace) root() string {
	if w.realRoot == "" {
		w.realRoot = realPath(w.options.Root)
	}
	return w.realRoot
}

// home is Home without symbolic links.
func (w *Workspace) home() string {
	if w.options.Home == w.options.Root {
		return w.root()
	}
	if w.realHome == "" {
		w.realHome = realPath(w.options.Home)
	}
	return w.realHome
}

func (w *Workspace) stateDir() string { return statedir.Of(w.options.Home) }

// permitted is asked before any command of the project is run, or its result taken.
func (w *Workspace) permitted() error {
	if w.options.MayRun != nil && !w.options.MayRun() {
		return world.ErrNotAllowed
	}
	return nil
}

// stores reports whether anything may be kept for a later step.
func (w *Workspace) stores() bool { return !w.options.ReadOnly && w.options.RunDir != "" }

// rescan makes the next question about the tree look at it anew.
func (w *Workspace) rescan() {
	w.dropScan()
	clear(w.options.Findings.located)
}

func (w *Workspace) dropScan() {
	w.scan, w.outer, w.leftovers, w.rewritten = nil, nil, nil, nil
	if w.stores() {
		w.entries = nil
	}
	clear(w.authored)
	clear(w.logs)
	clear(w.options.Findings.statuses)
}

// doubtTree is for when work files may have changed since results were checked.
func (w *Workspace) doubtTree() {
	w.rescan()
	for _, held := range w.held {
		held.checked = false
	}
}

// store writes one of flowgate's own files atomically, with its folder.
func store(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	dir, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.Close()
	return replace(dir, filepath.Base(path), data, false)
}

// replace puts a new file in the place of an old one, whose mode it keeps. A
// person's file is durable: it is on disk before the old one is given up.
func replace(root *os.Root, name string, data []byte, durable bool) error {
	temporary := filepath.Join(filepath.Dir(name), ".flowgate-"+uniqueID()+".tmp")
	file, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, missing := root.Stat(name); missing == nil {
		err = file.Chmod(old.Mode() & fs.ModePerm)
	}
	if err == nil {
		_, err = file.Write(data)
	}
	if err == nil && durable {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary)
	}
	return err
}

func uniqueID() string { return strconv.FormatUint(rand.Uint64(), 36) }
