package workspace

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/flowgate/flowgate/engine/internal/statedir"
	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/testrun"
	"github.com/flowgate/flowgate/internal/text"
)

// job is the folder in which hooks and a worker process meet over one task.
type job string

// The files of a job.
const (
	orderFile  = "order.json"  // what the worker is to do
	resultFile = "result.json" // what came of the last order that was finished
	statusFile = "status"      // what git said of the tree then, until a hook takes it
	usedFile   = "used"        // the id of a result that a step has used up
	workerLock = "worker.lock" // held for as long as the worker lives
	startLock  = "start.lock"  // held while a hook starts a worker
)

const jobVersion = 1

// task is what can be run for a result.
type task struct {
	Root string `json:"root"`
	// Commands is empty for tests whose runners are to be detected.
	Commands []world.Command `json:"commands"`
	Tests    bool            `json:"tests,omitempty"`
	Only     string          `json:"only,omitempty"`
	// Shared marks the project's own suite, whose results serve every run, and
	// Again its second run on the same files.
	Shared bool `json:"shared,omitempty"`
	Again  bool `json:"again,omitempty"`
}

func (t task) key() string { return text.Digest(fmt.Sprintf("%#v", t)) }

func (t task) cached() bool {
	return t.Tests || !slices.ContainsFunc(t.Commands, func(c world.Command) bool { return !c.Cache })
}

// attempt identifies one run of a task.
type attempt struct {
	Version int       `json:"version"`
	ID      string    `json:"id"`
	Started time.Time `json:"started"`
	// Before is the encoded tree.State that the commands started from.
	Before []byte `json:"before"`
	// Executables complete it with the modes of its files.
	Executables []string `json:"executables,omitempty"`
}

type order struct {
	attempt
	Task task   `json:"task"`
	Home string `json:"home"`
	// RunDir is the folder of the run that gave the order.
	RunDir string `json:"run_dir,omitempty"`

	// findings has how git found the tree after the commands.
	findings *Findings
}

type result struct {
	attempt
	Command world.CommandResult `json:"command,omitzero"`
	Tests   world.TestResult    `json:"tests,omitzero"`
	// Appeared lists the new leftovers.
	Appeared []string `json:"appeared,omitempty"`
	// Rewrote has the content ids of tracked files that the commands write each time.
	Rewrote map[string]string `json:"rewrote,omitempty"`
	// Touched lists the other files that changed during the commands.
	Touched []string `json:"touched,omitempty"`
	// Around is the encoded tree.State of the whole repository as the commands
	// left it, if the project is only a folder of that.
	Around []byte `json:"around,omitempty"`
	// Error tells why there is no result after all.
	Error string `json:"error,omitempty"`

	// job is where it was read from. Private is set unless that serves every run.
	job     job
	private bool
}

func (r *result) passed() bool { return r.Command.OK || r.Tests.Status == world.TestsPassed }

// changed reports whether a file changed while the result's commands ran.
func (r *result) changed(path string) bool {
	_, touched := slices.BinarySearch(r.Touched, path)
	_, rewrote := r.Rewrote[path]
	return touched || rewrote
}

func (j job) file(name string) string { return filepath.Join(string(j), name) }

// order and result give nil for a file that is missing, damaged or of another
// version, as running the task again mends all three.
func (j job) order() *order {
	if o := new(order); readJSON(j.file(orderFile), o) && o.Version == jobVersion {
		return o
	}
	return nil
}

func (j job) result() *result {
	if r := (&result{job: j}); readJSON(j.file(resultFile), r) && r.Version == jobVersion {
		return r
	}
	return nil
}

func (j job) used(r *result) bool { return holds(j.file(usedFile), r.ID) }

func (j job) markUsed(r *result) {
	if os.WriteFile(j.file(usedFile), []byte(r.ID), 0o666) != nil {
		_ = os.Remove(j.file(resultFile)) // This works on a full disk too.
	}
}

func (j job) takeStatuses() []byte {
	data, _ := os.ReadFile(j.file(statusFile)) // Without it git is asked again.
	_ = os.Remove(j.file(statusFile))
	return data
}

func holds(path, id string) bool {
	data, err := os.ReadFile(path)
	return err == nil && string(data) == id
}

// running asks the lock, which the system frees however a worker ends.
func (j job) running() bool {
	lock := flock.New(j.file(workerLock))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// Work is the main function of a worker process: it carries out the order in a
// job's folder and leaves the result there. It returns the exit code.
func Work(jobDir string) int {
	if err := job(jobDir).work(); err != nil {
		fmt.Fprintln(os.Stderr, "flowgate:", err)
		return 1
	}
	return 0
}

func (j job) work() error {
	// The handle follows the folder if the run is renamed meanwhile.
	dir, err := os.OpenRoot(string(j))
	if err != nil {
		return err
	}
	defer dir.Close()
	lock := flock.New(j.file(workerLock))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	o := j.order()
	if o == nil {
		return fmt.Errorf("%s holds no order that this version can read", j)
	}
	last := cmp.Or(j.result(), &result{})
	if last.ID == o.ID {
		return nil
	}
	// No one will ask for the result if the job's folder has been cleared away.
	defer process.StopWhen(func() bool {
		_, gone := dir.Stat(orderFile)
		return gone != nil || stoppedSince(o.RunDir, o.Started)
	})()
	if err := os.Setenv(process.ParentVariable, string(j)); err != nil {
		return err
	}
	r := &result{attempt: o.attempt}
	o.findings = NewFindings()
	err = o.carryOut(r, last)
	if errors.Is(err, process.ErrInterrupted) {
		return err
	}
	if err != nil {
		r.Error = err.Error()
	}
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	_ = replace(dir, statusFile, o.findings.statuses.Encode(), false)
	// ext4 writes a file out at once if it replaces another. Whoever finds no result joins this worker.
	_ = dir.Remove(resultFile)
	return replace(dir, resultFile, data, false)
}

func (o *order) carryOut(r, last *result) (err error) {
	if o.Task.Tests {
		defer o.awaitTurn()()
		r.Tests, err = testrun.Run(o.Task.Root, o.Task.Commands, o.Task.Only)
	} else {
		r.Command, err = runAll(o.Task.Root, o.Task.Commands)
	}
	return errors.Join(err, o.noteLeftovers(r, last))
}

// awaitTurn lets one suite run at a time in a checkout, since two may need the
// same port or file. A project with no state folder has no one to wait for.
func (o *order) awaitTurn() (release func()) {
	lock := flock.New(filepath.Join(statedir.Of(o.Home), "suite-"+text.Digest(o.Task.Root)+".lock"))
	_ = lock.Lock()
	return func() { _ = lock.Close() }
}

func (o *order) noteLeftovers(r, last *result) error {
	before, err := tree.Decode(o.Before)
	if err != nil {
		return err
	}
	w := New(Options{Root: o.Task.Root, Home: o.Home, Findings: o.findings})
	changes, err := w.changesSince(before)
	if err != nil {
		return err
	}
	r.Rewrote = map[string]string{}
	for _, change := range changes {
		report := slices.ContainsFunc(o.Task.Commands, func(c world.Command) bool { return testrun.IsReport(c, change.Path) })
		switch {
		case w.left().writtenSince(change.Path, o.Started):
		case w.scan.Untracked(change.Path) && (change.New || report):
			r.Appeared = append(r.Appeared, change.Path)
		case report || w.left().has(change.Path, false):
			r.Rewrote[change.Path] = w.scan.ContentID(change.Path)
		case w.scan.Untracked(change.Path) && (!o.Task.Tests || w.left().writtenSince(change.Path, time.Time{})):
		// A log from the agent's own test run was there already, and so is a
		// database that someone has committed. Changing in two runs in a row
		// gives them away.
		case !last.changed(change.Path):
			r.Touched = append(r.Touched, change.Path)
		case w.scan.Untracked(change.Path):
			r.Appeared = append(r.Appeared, change.Path)
		case o.Task.Tests:
			r.Rewrote[change.Path] = w.scan.ContentID(change.Path)
		}
	}
	if r.Around, err = w.recordAround(); err != nil {
		return err
	}
	return rememberLeftovers(w.stateDir(), r)
}
