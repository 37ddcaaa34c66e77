package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// Result is a run after one step, with what the step said.
type Result struct {
	Run     engine.Run
	Outcome engine.Outcome
}

// errGone means that a run was no longer the caller's by the time it was locked.
var errGone = errors.New("the run has just ended or gone to another session; see `flowgate runs`")

// request is one event for one run.
type request struct {
	run   storedRun
	event engine.Event
	// program, if set, replaces the pinned one when the step succeeds.
	program *flow.Program
	// admit sees the record under the lock. It may change it, or decline.
	admit func(*store.Record) error
}

// attempts is what outlasts the lock while a step waits for a command.
type attempts struct {
	space *workspace.Workspace
	pin   string
	// moves is the run's count when a command was started.
	moves    int
	waited   bool
	restarts int
	// pending, once set, is the answer of every command that has no result.
	pending error
}

// step applies one event. The engine is run under the lock; when it wants a
// command, its work is thrown away, the command runs with no lock held, and the
// engine is run again on whatever the run has become.
func (r *Runner) step(req request) (Result, error) {
	var tries attempts
	for {
		result, wanted, err := r.attempt(req, &tries)
		if !wanted || err != nil {
			return result, err
		}
		changed, err := tries.space.Await(r.remaining(), r.Progress)
		tries.waited = true
		switch {
		case err != nil:
			tries.pending = err
		case len(changed) > 0:
			tries.startOver(workChanged(changed))
		}
	}
}

func workChanged(paths []string) string {
	const mostShown = 5
	return text.List(paths, mostShown) + " changed while the command ran (if the command itself writes there, ignore the file in git or list it under artifacts)"
}

func (a *attempts) startOver(why string) {
	a.space.Restart()
	a.waited = false
	if a.restarts++; a.restarts > 1 {
		a.pending = fmt.Errorf("%w: %s", world.ErrPending, why)
	}
}

func (r *Runner) attempt(req request, tries *attempts) (result Result, wantsCommand bool, err error) {
	unlock, stored, notice, err := r.open(req.run)
	if err != nil {
		return Result{}, false, err
	}
	defer unlock()
	record := stored
	if err := req.admit(&record); err != nil {
		return Result{}, false, err
	}
	program, err := r.programFor(req, record)
	if err != nil {
		return Result{}, false, err
	}
	if tries.waited && (record.Run.Moves != tries.moves || record.Pin != tries.pin) {
		tries.startOver("the run moved while the command ran")
	}
	if tries.space == nil || record.Pin != tries.pin {
		tries.space = r.workspace(req.run, program.Config, r.DryRun)
		r.prepare(tries.space, req.event)
	}
	tries.moves, tries.pin = record.Run.Moves, record.Pin

	acting := &effects{World: tries.space, runner: r, run: req.run, tries: tries, intent: store.Intent{Seq: record.Seq + 1}}
	seen := newRecorder(acting)
	if r.DryRun {
		seen = newRecorder(newPretence(tries.space))
	}
	event := req.event
	if !strings.HasPrefix(event.Name, flow.HookPrefix) && !r.isOwner(record) {
		event.Unheard = true
	}
	before := record.Run
	before.Reminders = req.run.Reminders()
	next, outcome := engine.Step(program, before, event, seen)
	if outcome.Pending && acting.wantsCommand() && !r.DryRun {
		return Result{}, true, nil
	}
	outcome.ToPerson = joinNotices(notice, outcome.ToPerson)
	result = Result{Run: next, Outcome: outcome}
	if r.DryRun {
		return result, false, nil
	}
	if req.event.Name == flow.AfterTool && len(outcome.Event.Writes) > 0 && !req.event.Failed {
		tries.space.AgentWrote(outcome.Event.Writes)
	}
	err = r.save(req, stored, record, before, result, program, seen, acting)
	if err != nil && event.Name == flow.BeforeTool && outcome.Decision != "" && len(outcome.Moves) == 0 {
		// A denial holds without a record. A stop does not: uncounted, it would trap.
		result.Outcome.ToPerson, err = "flowgate: "+err.Error(), nil
	}
	return result, false, err
}

func (r *Runner) isOwner(record store.Record) bool {
	return r.Session != "" && record.Owner.Session == r.Session
}

// prepare lets a shell call or a prompt outdate remembered failures: either may
// have mended the environment.
func (r *Runner) prepare(space *workspace.Workspace, event engine.Event) {
	if !r.DryRun && (event.Name == flow.Prompt || event.Name == flow.AfterTool && event.Kind == engine.KindShell) {
		space.ForgetFailures()
	}
}

// open locks a run, reads it, and clears up after a step that was killed.
func (r *Runner) open(run storedRun) (unlock func(), record store.Record, notice string, err error) {
	unlock = func() {}
	if !r.DryRun {
		if unlock, err = run.Lock(r.lockPatience); errors.Is(err, fs.ErrNotExist) {
			return nil, record, "", errGone
		} else if err != nil {
			return nil, record, "", err
		}
	}
	if record, err = run.Load(); err == nil && !r.DryRun {
		record, notice, err = r.recover(run, record)
	}
	if err != nil {
		unlock()
	}
	return unlock, record, notice, err
}

func (r *Runner) programFor(req request, record store.Record) (*flow.Program, error) {
	if req.program != nil {
		return req.program, nil
	}
	return r.pinned(req.run, record)
}

func (r *Runner) pinned(run storedRun, record store.Record) (*flow.Program, error) {
	data, err := run.Pin(record.Pin)
	if err == nil {
		var program *flow.Program
		if program, err = flow.Decode(data, r.Library); err == nil {
			return program, nil
		}
	}
	// Files that have not been edited since give the very same copy again.
	if program, loadErr := r.loaderAt(run.home).Load(record.Run.Frames[0].Flow); loadErr == nil && store.Sum(program.Encode()) == record.Pin {
		if !r.DryRun {
			_, _ = run.SavePin(program.Encode())
		}
		return program, nil
	}
	return nil, fmt.Errorf("run %s cannot read its copy of the flow: %w\n`flowgate reload` takes a new copy from the flow's files", run.ID, err)
}

// save records a step that is worth it, before anyone hears of its outcome.
func (r *Runner) save(req request, stored, record store.Record, before engine.Run, result Result, program *flow.Program, seen *recorder, acting *effects) error {
	outcome := result.Outcome
	if outcome.Decision == engine.Invalid || len(result.Run.Frames) == 0 {
		return nil
	}
	if !maps.Equal(before.Reminders, result.Run.Reminders) {
		// At worst the agent is reminded again.
		_ = req.run.SaveReminders(result.Run.Reminders)
	}
	record.Run = result.Run
	record.Run.Reminders = nil
	if outcome.Decision == engine.Refuse && req.program != nil {
		record.Run = stored.Run
	} else if req.program != nil {
		var err error
		if record.Pin, err = req.run.SavePin(program.Encode()); err != nil {
			return err
		}
	}
	if isNews(outcome) || acting.began() || !reflect.DeepEqual(stored, record) {
		record.Unmoved = record.Unmoved && record.Run.Moves == 0 && record.Run.Status == engine.Active
		entry := seen.entry(program, before, result, &record)
		if err := r.commit(req.run, stored, &record, entry); err != nil {
			return err
		}
	}
	if !outcome.Pending {
		acting.tries.space.Consume()
	}
	if acting.began() {
		return req.run.DropIntent()
	}
	return nil
}

// isNews reports whether a step belongs in the journal even if the run is as it was.
func isNews(outcome engine.Outcome) bool {
	event := outcome.Event
	return outcome.Decision != "" || outcome.LetThrough != "" ||
		!strings.HasPrefix(event.Name, flow.HookPrefix) || event.Name == flow.Prompt ||
		event.Name == flow.AfterTool && len(event.Writes) > 0
}

func (r *Runner) commit(run storedRun, before store.Record, after *store.Record, entry Entry) error {
	after.Seq, after.Updated = before.Seq+1, time.Now()
	if !before.Exists() {
		after.Started = after.Updated
	}
	entry.Seq, entry.Time, entry.Session = after.Seq, after.Updated, r.Session
	entry.Path, entry.Status = after.Run.Path(), after.Run.Status
	return run.Commit(before, *after, entry)
}

// joinNotices makes one message of several that each begin with flowgate's name.
func joinNotices(notices ...string) string {
	var kept []string
	for _, notice := range notices {
		if notice != "" {
			kept = append(kept, notice)
		}
	}
	return strings.Join(kept, "\n")
}
