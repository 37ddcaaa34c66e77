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

	"github.com/flowgate/flowgate/engine/internal/workspace/tree"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/testrun"
)

// job is the folder in which hooks and a worker process meet over one task.
type job string

// The files of a job.
const (
	orderFile  = "order.json"  // what the worker is to do
	resultFile = "result.json" // what came of the last order that was finished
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
}

func (t task) key() string { return digest(fmt.Sprintf("%#v", t)) }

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
}

type order struct {
	attempt
	Task task   `json:"task"`
	Home string `json:"home"`
}

type result struct {
	attempt
	Command world.CommandResult `json:"command,omitzero"`
	Tests   world.TestResult    `json:"tests,omitzero"`
	// Appeared lists the new leftovers.
	Appeared []string `json:"appeared,omitempty"`
	// Rewrote has the content ids of leftovers that someone has committed, and
	// that the commands wrote again.
	Rewrote map[string]string `json:"rewrote,omitempty"`
	// Touched lists the other untracked files that changed during a test run.
	Touched []string `json:"touched,omitempty"`
	// Error tells why there is no result after all.
	Error string `json:"error,omitempty"`
}

func (r *result) passed() bool { return r.Command.OK || r.Tests.Status == world.TestsPassed }

func (j job) file(name string) string { return filepath.Join(string(j), name) }

func (j job) read(name string, into any) bool {
	data, err := os.ReadFile(j.file(name))
	return err == nil && json.Unmarshal(data, into) == nil
}

// order and result give nil for a file that is missing, damaged or of another
// version, as running the task again mends all three.
func (j job) order() *order {
	if o := new(order); j.read(orderFile, o) && o.Version == jobVersion {
		return o
	}
	return nil
}

func (j job) result() *result {
	if r := new(result); j.read(resultFile, r) && r.Version == jobVersion {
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
	r := &result{attempt: o.attempt}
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
	return replace(dir, resultFile, data, false)
}

func (o *order) carryOut(r, last *result) (err error) {
	if o.Task.Tests {
		r.Tests, err = testrun.Run(o.Task.Root, o.Task.Commands, o.Task.Only)
	} else {
		r.Command, err = runAll(o.Task.Root, o.Task.Commands)
	}
	return errors.Join(err, o.noteLeftovers(r, last))
}

func (o *order) noteLeftovers(r, last *result) error {
	before, err := tree.Decode(o.Before)
	if err != nil {
		return err
	}
	w := New(Options{Root: o.Task.Root, Home: o.Home})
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
		case o.Task.Tests && w.scan.Untracked(change.Path) && !w.left().writtenSince(change.Path, time.Time{}):
			// The agent ran the tests first, so their log or coverage file was
			// there already. Changing in two runs in a row gives it away.
			if _, twice := slices.BinarySearch(last.Touched, change.Path); twice {
				r.Appeared = append(r.Appeared, change.Path)
			} else {
				r.Touched = append(r.Touched, change.Path)
			}
		}
	}
	return rememberLeftovers(w.stateDir(), r)
}
