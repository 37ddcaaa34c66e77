package runner

import (
	"maps"
	"reflect"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
)

// save records a step that is worth it, before anyone hears of its outcome.
func (a *attempt) save(result Result) error {
	outcome := result.Outcome
	if outcome.Decision == engine.Invalid || len(result.Run.Frames) == 0 || a.stored.Run.Over() {
		return nil
	}
	if !maps.Equal(a.before.Reminders, result.Run.Reminders) {
		// At worst the agent is reminded again.
		_ = a.run.SaveReminders(result.Run.Reminders)
	}
	record, err := a.recordAfter(result)
	if err != nil {
		return err
	}
	if a.isNews(outcome) || a.acting.began() || len(a.tries.waits) > 0 || !reflect.DeepEqual(a.stored, record) {
		record.Unmoved = record.Unmoved && record.Run.Moves == 0 && record.Run.Status == engine.Active
		entry := a.seen.entry(a.program, a.before, result, &record)
		if a.run.IsWatch {
			entry.Event.Text = ""
		}
		if err := a.runner.commit(a.run, a.stored, &record, a.seen.withPatches(entry, a.run, a.stored, &record)); err != nil {
			return err
		}
		if len(entry.Read.Snapshots)+len(entry.Set) > 0 && !record.Run.Over() {
			// The record before is the run's again if a power cut takes this one.
			a.tries.space.DropSpent(func() string { return a.stored.JSON() + record.JSON() })
		}
	}
	if !outcome.Pending {
		a.tries.space.Consume()
	}
	switch {
	case result.Run.Over() && !a.before.Over():
		a.tries.space.EndWork(result.Run.Outcome == flow.Partial)
		a.runner.keepForPerson(a.run.home, a.admitted.Owner.Session, outcome)
		defer a.run.close(record)
	case outcome.Event.Name == flow.Prompt:
		a.tries.space.EndTurn()
	}
	if a.acting.began() {
		return a.run.DropIntent()
	}
	return nil
}

// recordAfter is the record with the step applied. It pins a new program,
// unless the step refused it.
func (a *attempt) recordAfter(result Result) (record store.Record, err error) {
	record = a.admitted
	record.Run = result.Run
	record.Run.Reminders = nil
	switch {
	case a.newProgram == nil:
	case result.Outcome.Decision == engine.Refuse:
		record.Run = a.stored.Run
	default:
		record.Pin, err = a.run.SavePin(a.newPin)
	}
	return record, err
}

// isNews reports whether a step belongs in the journal even if the run is as it was.
func (a *attempt) isNews(outcome engine.Outcome) bool {
	event := outcome.Event
	if a.run.IsWatch {
		return isRulesNews(event, outcome)
	}
	return outcome.Decision != "" || outcome.LetThrough != "" || len(outcome.Warnings) > 0 ||
		!strings.HasPrefix(event.Name, flow.HookPrefix) || event.Name == flow.Prompt || event.Name == flow.PlanAccepted ||
		event.Name == flow.AfterTool && len(event.Writes) > 0
}

func (r *Runner) commit(run storedRun, before store.Record, after *store.Record, entry storedEntry) error {
	after.Seq, after.Updated = before.Seq+1, time.Now()
	if !before.Exists() {
		after.Started = after.Updated
	}
	entry.Seq, entry.Time, entry.Session = after.Seq, after.Updated, r.Session
	entry.Path, entry.Status = after.Run.Path(), after.Run.Status
	var line any = entry.Entry // This is the quicker to encode.
	if len(entry.Patches)+len(entry.Passed) > 0 {
		line = entry
	}
	if err := run.Commit(before, *after, line); err != nil {
		return err
	}
	r.updateRunNote(run, before, *after)
	return nil
}
