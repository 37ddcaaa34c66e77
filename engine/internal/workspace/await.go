package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/process"
)

const (
	// maxPause is the longest time between two looks at a running job.
	maxPause = 50 * time.Millisecond
	// maxDeaths is how many workers may end without a result in one wait.
	maxDeaths = 2
)

// waiter follows one request until its job has a result.
type waiter struct {
	request
	job      job
	deadline time.Time // zero for none
	progress func(label string, elapsed time.Duration)
	// ended is closed when a worker that this process started has exited.
	ended <-chan struct{}
	// stopped reports whether the run has been aborted during the wait.
	stopped func() bool
}

// Await starts the wanted command in a worker process, or joins the one that
// has it in hand, and waits. When it returns nothing, the result is at hand. If
// work files changed meanwhile, it drops the result and returns them. When a
// patience other than 0 runs out, the error wraps world.ErrPending and the
// worker carries on. Progress may be nil.
func (w *Workspace) Await(patience time.Duration, progress func(label string, elapsed time.Duration)) (changed []string, err error) {
	if w.wanted == nil {
		return nil, errors.New("no command is wanted")
	}
	asked := time.Now()
	wait := waiter{request: *w.wanted, job: w.jobOf(w.wanted.task), progress: progress}
	wait.stopped = func() bool { return stoppedSince(w.options.RunDir, asked) }
	w.wanted = nil
	if w.options.ReadOnly && (!w.options.Rehearse || !wait.task.Shared) {
		return nil, fmt.Errorf("%s: %w", wait.label, world.ErrNotRun)
	}
	if wait.task.Shared && w.options.Place == InRehearsedCall {
		return nil, fmt.Errorf("%w: flowgate runs %s outside your shell, before the call; so send this in a call of its own", world.ErrPending, wait.label)
	}
	if w.insideJob() {
		return nil, fmt.Errorf("%s: %w", wait.label, errNested)
	}
	if patience > 0 {
		wait.deadline = time.Now().Add(patience)
	}
	if w.options.RunDir == "" {
		dir, err := os.MkdirTemp("", "flowgate-job-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		wait.job = job(dir)
	}
	began := time.Now()
	before, err := w.record()
	if err != nil {
		return nil, err
	}
	mine := attempt{Version: jobVersion, Before: before.Encode(), Executables: w.scan.Executables()}
	for deaths := 0; deaths < maxDeaths; {
		awaited, err := w.startOrJoin(&wait, mine)
		if err != nil {
			return nil, fmt.Errorf("cannot start %s: %w", wait.label, err)
		}
		r, err := wait.finish(awaited)
		w.rescan()
		w.options.Findings.statuses.Adopt(wait.job.takeStatuses(), began)
		if err != nil {
			return nil, err
		}
		if r == nil {
			deaths++
			// The dead worker's command is being ended, and must not meet its second copy.
			time.Sleep(2 * process.CleanupGrace)
			continue
		}
		if changed, err = w.outdatedBy(r, wait.artifacts); err != nil {
			return nil, err
		}
		if len(changed) == 0 {
			w.hold(wait.task, r)
			return nil, nil
		}
		// It is void for good, even if the files are put back as they were.
		wait.job.markUsed(r)
		if slices.Equal(r.Before, mine.Before) {
			w.doubtTree()
			return changed, nil
		}
		// The job was older than this step, which may have seen the files as
		// they still are, and then deserves a run of its own.
		if changed, err = w.staleFiles(&result{attempt: mine}, wait.artifacts); err != nil || len(changed) > 0 {
			w.doubtTree()
			return changed, err
		}
	}
	return nil, fmt.Errorf("the process that runs %s ended twice without a result; something is killing it, or %s cannot be written", wait.label, wait.job)
}

// WantsSuite reports whether the command that is wanted is the project's suite.
func (w *Workspace) WantsSuite() bool { return w.wanted != nil && w.wanted.task.Shared }

// startOrJoin gives the attempt whose result to wait for.
func (w *Workspace) startOrJoin(wait *waiter, mine attempt) (attempt, error) {
	if err := os.MkdirAll(string(wait.job), 0o777); err != nil {
		return mine, err
	}
	lock := flock.New(wait.job.file(startLock))
	if err := lock.Lock(); err != nil {
		return mine, err
	}
	defer lock.Close()
	if wait.job.running() {
		if current := wait.job.order(); current != nil {
			return current.attempt, nil
		}
		return attempt{Started: time.Now()}, nil
	}
	if last := w.remembered(wait.task); last != nil {
		if fits, _ := w.fits(last, wait.request); fits { // It finished a moment ago.
			return last.attempt, nil
		}
	}
	if len(w.options.Worker) == 0 {
		return mine, errors.New("no worker program is set")
	}
	mine.ID, mine.Started = uniqueID(), time.Now()
	data, err := json.Marshal(order{attempt: mine, Task: wait.task, Home: w.options.Home, RunDir: w.options.RunDir})
	if err == nil {
		// ext4 writes a file out at once if it replaces another. No worker is reading this one.
		_ = os.Remove(wait.job.file(orderFile))
		err = store(wait.job.file(orderFile), data)
	}
	if err != nil {
		return mine, err
	}
	ended, err := process.Detach(append(slices.Clone(w.options.Worker), string(wait.job)), w.options.Root)
	if err != nil {
		return mine, err
	}
	wait.ended = ended
	// Until the worker holds its lock, another hook would take it for dead.
	for !wait.job.running() && !wait.outOfPatience() {
		select {
		case <-ended:
			return mine, nil
		case <-time.After(time.Millisecond):
		}
	}
	return mine, nil
}

func (wait waiter) outOfPatience() bool {
	return !wait.deadline.IsZero() && !time.Now().Before(wait.deadline)
}

// finish waits for an attempt's result; nil if its worker ended without one.
func (wait waiter) finish(awaited attempt) (*result, error) {
	pause := time.Millisecond
	if wait.ended != nil {
		pause = maxPause // Our own worker wakes us when it ends.
	}
	for ; wait.job.running() && !wait.outOfPatience() && !wait.stopped(); pause = min(pause*5/4, maxPause) {
		if wait.progress != nil {
			wait.progress(wait.label, time.Since(awaited.Started))
		}
		select {
		case <-wait.ended:
			wait.ended = nil // Another worker may have the job by now.
		case <-time.After(pause):
		}
	}
	r := wait.job.result()
	switch {
	case r != nil && !r.Started.Before(awaited.Started) && r.Error != "":
		return nil, fmt.Errorf("%s: %s", wait.label, r.Error)
	case r != nil && !r.Started.Before(awaited.Started):
		return r, nil
	case wait.stopped():
		return nil, fmt.Errorf("%s: %w", wait.label, errStopped)
	case wait.outOfPatience():
		return nil, fmt.Errorf("%w: %s has run for %s and carries on; the next attempt picks up its result",
			world.ErrPending, wait.label, time.Since(awaited.Started).Round(time.Second))
	}
	return nil, nil
}
