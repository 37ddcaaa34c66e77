package runner

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/internal/text"
)

// lockSession keeps two processes from giving one session a run each. It must be
// taken before any run's lock.
func (r *Runner) lockSession(home string) (unlock func(), err error) {
	if r.DryRun || r.Session == "" {
		return func() {}, nil
	}
	return store.Open(home).LockSession(r.Session, r.lockPatience)
}

// followClear hands the session after a /clear the run of the one before. The
// host gives no link between them, so it goes by the host's process, or else
// by which session was cleared just now.
func (r *Runner) followClear(call HookCall) (Result, bool, error) {
	const justNow = time.Minute
	runs, err := r.listed(store.OpenRuns)
	slices.SortFunc(runs, func(a, b found) int { return b.record.Updated.Compare(a.record.Updated) })
	for _, run := range runs {
		owner := run.record.Owner
		bothKnown := owner.Process != "" && call.Process != ""
		switch {
		case owner.Session == "" || bothKnown && owner.Process != call.Process:
		case owner.Ended == SourceClear && (bothKnown || time.Since(run.record.Updated) < justNow),
			call.ClearsSilently && bothKnown:
			result, err := r.claim(run.storedRun, call.Event, func(now store.Owner) bool { return now == owner })
			if !errors.Is(err, errGone) {
				return result, true, err
			}
		}
	}
	return Result{}, false, err
}

// takeUpEnded gives a session that has no run of its own the latest run whose
// session has ended, if the person's prompt is just "continue". The word is short for
// `flowgate resume`, and is read before there is a run, so no flow can define it.
func (r *Runner) takeUpEnded(event engine.Event) (Result, bool, error) {
	if event.Name != flow.Prompt || r.Session == "" || !strings.EqualFold(strings.Trim(event.Text, " \t\r\n.!"), "continue") {
		return Result{}, false, nil
	}
	own, hasRun, err := r.sessionRun()
	if err != nil || hasRun && !own.record.Unmoved || r.hasWaiting() {
		return Result{}, false, err
	}
	runs, _ := r.listed(store.OpenRuns) // A run that cannot be read cannot be taken up.
	runs = slices.DeleteFunc(runs, func(run found) bool { return !run.isLeftOver() || run.hasLapsed() })
	if len(runs) == 0 {
		return Result{}, false, nil
	}
	if hasRun {
		if dropped, err := r.dropUnmoved(own.storedRun); !dropped || err != nil {
			return Result{}, false, err
		}
	}
	run := slices.MaxFunc(runs, func(a, b found) int { return a.record.Updated.Compare(b.record.Updated) })
	result, err := r.claim(run.storedRun, event, func(now store.Owner) bool { return now == run.record.Owner })
	if errors.Is(err, errGone) {
		return Result{}, false, nil
	}
	result.Outcome.ToPerson = text.Lines("flowgate: run "+run.ID+" goes on in this session.", result.Outcome.ToPerson)
	return result, true, err
}

func (f found) isLeftOver() bool {
	return f.record.Owner.Ended != "" && f.record.Run.Status == engine.Active
}

// claim takes a run for the session, if its owner is still as expected, and then gives the event to the
// run.
func (r *Runner) claim(run storedRun, event engine.Event, expected func(store.Owner) bool) (Result, error) {
	take := func(record *store.Record) error {
		if !record.IsOpen() || !r.owns(*record) && !expected(record.Owner) {
			return errGone
		}
		r.own(record)
		return nil
	}
	if r.DryRun {
		return r.deliver(run, event, take, "")
	}
	run, notice, err := r.transfer(run, take)
	if err != nil {
		return Result{}, err
	}
	return r.deliver(run, event, r.admitOwner(event), notice)
}

// transfer returns the run that the session has afterwards, which is another if
// a hook that arrived at the same time was quicker.
func (r *Runner) transfer(run storedRun, take func(*store.Record) error) (storedRun, string, error) {
	unlockSession, err := r.lockSession(run.home)
	if err != nil {
		return run, "", err
	}
	defer unlockSession()
	if own, ok, _ := r.sessionRun(); ok && !own.record.Unmoved {
		return own.storedRun, "", nil
	}
	unlock, before, notice, err := r.open(run)
	if err != nil {
		return run, "", err
	}
	defer unlock()
	after := before
	if err := take(&after); err != nil {
		return run, "", err
	}
	r.takeWatch(run.home, before.Owner.Session)
	return run, notice, r.commit(run, before, &after, storedEntry{Entry: Entry{Event: engine.Event{Name: claimedEvent}}})
}

// claimedEvent is the journal's name for a run's passing to a session.
const claimedEvent = "run.claimed"

// makeRoom ends the session's unmoved default run in favour of another run, and
// refuses if the session has a real one.
func (r *Runner) makeRoom(own found) (refusal string, err error) {
	dropped := false
	if own.record.Unmoved {
		dropped, err = r.dropUnmoved(own.storedRun)
	}
	if dropped || err != nil {
		return "", err
	}
	return busy(own), nil
}

func busy(own found) string {
	return fmt.Sprintf("flowgate: this session already has a run:\n%s\nFinish it first; only the person can end it early, with `flowgate abort`.", describeRuns([]found{own}, 1))
}

// dropUnmoved removes a default run, unless it has moved after all.
func (r *Runner) dropUnmoved(run storedRun) (dropped bool, err error) {
	unlock, record, _, err := r.open(run)
	if errors.Is(err, errGone) {
		run.Unlist(store.Unmoved)
		return true, nil
	}
	if err != nil {
		return false, err
	}
	dropped = record.Unmoved || !record.Exists()
	if r.DryRun {
		return dropped, nil
	}
	if dropped {
		err = run.Forget(record)
	}
	run.Unlist(store.Unmoved)
	unlock()
	if dropped && err == nil {
		run.RemoveFolder()
	}
	return dropped, err
}
