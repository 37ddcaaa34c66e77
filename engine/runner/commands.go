package runner

import (
	"cmp"
	"errors"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
)

// Send applies a fired event, or a command on the run, to the run that the
// caller means.
func (r *Runner) Send(event engine.Event) (Result, error) {
	if isPrompt := r.host != ""; isPrompt && event.Name == engine.RunPause && r.RunID == "" {
		// Between turns the session has no run to pause, and its next prompt would begin one that is not paused.
		if _, hasRun, _ := r.pointedRun(); !hasRun && !r.hasWaiting() {
			_, _ = r.startDefault(engine.Event{Name: engine.RunPrompted, Unheard: true}) // The next prompt reports a fault.
		}
	}
	run, err := r.selected()
	if errors.Is(err, ErrNoRun) {
		return r.sendToWatch(event, err)
	}
	if err != nil {
		return Result{}, err
	}
	owner := run.record.Owner.Session
	if event.Name == engine.RunAsk && r.RunID == "" && r.Session != "" && owner != "" && owner != r.Session {
		if result, err := r.sendToWatch(event, ErrNoRun); !errors.Is(err, ErrNoRun) {
			return result, err
		}
		return refusal(run.record.Run, "flowgate: this session has no run, so nothing holds you: just ask, and stop."), nil
	}
	if event.Name == engine.RunAbort {
		// The step that holds the lock may be waiting for a command, and would keep this one out.
		if run.record.IsOpen() && !r.DryRun {
			workspace.StopCommands(run.Dir)
		}
		if _, unreadable := r.pinned(run.storedRun, run.record); unreadable != nil {
			return r.abortUnread(run.storedRun)
		}
	}
	return r.stepUnderRules(owner, request{run: run.storedRun, event: event, admit: admitExisting})
}

// stepUnderRules is for a command, of which the watch of the run's session hears too.
func (r *Runner) stepUnderRules(session string, req request) (Result, error) {
	if session == "" {
		return r.step(req)
	}
	return r.underRules(session, req.event, func() bool { return true }, func(event engine.Event) (Result, error) {
		req.event = event
		return r.step(req)
	})
}

// abortUnread ends a run whose flow cannot be read, so that no run is a trap.
func (r *Runner) abortUnread(run storedRun) (Result, error) {
	unlock, before, _, err := r.open(run)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	after := before
	after.Run.Status, after.Unmoved = engine.Aborted, false
	if !r.DryRun {
		err = r.commit(run, before, &after, storedEntry{Entry: Entry{Event: engine.Event{Name: engine.RunAbort}}})
		r.workspace(run, flow.Config{}, "", false).EndWork(false)
		if err == nil {
			run.close(after)
		}
	}
	return Result{Run: after.Run}, err
}

// NotePrompt tells the session's run, if any, of a prompt that was a command.
func (r *Runner) NotePrompt() error {
	own, ok, err := r.sessionRun()
	if ok {
		event := engine.Event{Name: engine.RunPrompted, Unheard: true}
		_, err = r.step(request{run: own.storedRun, event: event, admit: r.admitOwner(event)})
	}
	return err
}

// Resume goes on with a paused run. From a session it also takes the run over;
// from a terminal it frees a run whose session has ended for the next one.
func (r *Runner) Resume() (Result, error) {
	unlock, err := r.lockSession(r.Root())
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	own, hasRun, err := r.sessionRun()
	if err != nil {
		return Result{}, err
	}
	run := own
	if r.RunID != "" {
		run, err = r.named()
	} else if !hasRun || own.record.Unmoved {
		run, err = r.onlyOpen()
	}
	if errors.Is(err, ErrNoRun) {
		return r.sendToWatch(engine.Event{Name: engine.RunResume}, err)
	}
	if err != nil {
		return Result{}, err
	}
	if hasRun && own.ID != run.ID && run.record.IsOpen() {
		if reason, err := r.makeRoom(own); reason != "" || err != nil {
			return refusal(own.record.Run, reason), err
		}
	}
	return r.stepUnderRules(cmp.Or(r.Session, run.record.Owner.Session), request{run: run.storedRun, event: engine.Event{Name: engine.RunResume}, admit: func(record *store.Record) error {
		if record.Run.Status == engine.Paused && record.Run.Default && record.Run.Moves == 0 && (r.Session == "" || r.owns(*record)) {
			record.Unmoved = true // It yields to another flow again, as it did before the pause.
		}
		switch {
		case !record.IsOpen():
		case r.Session != "":
			r.takeWatch(run.home, record.Owner.Session)
			r.own(record)
			if !r.DryRun {
				return run.Point(r.Session)
			}
		case record.Owner.Ended != "":
			record.Owner = store.Owner{}
		}
		return admitExisting(record)
	}})
}
