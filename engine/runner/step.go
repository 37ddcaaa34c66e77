package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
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

// errRulesActed has a step begin again, since the files that it judged may have changed.
var errRulesActed = errors.New("the rules have acted")

// request is one event for one run.
type request struct {
	run   storedRun
	event engine.Event
	// newProgram, if set, replaces the pinned one when the step succeeds. newPin is its encoding.
	newProgram *flow.Program
	newPin     []byte
	// rules is the program of a watch, which pins none.
	rules *flow.Program
	// admit sees the record under the lock. It may change it, or decline.
	admit func(*store.Record) error
}

// attempts is what outlasts the lock while a step waits for a command.
type attempts struct {
	space *workspace.Workspace
	pin   string
	start world.Snapshot
	// moves is the run's count when a command was started.
	moves    int
	waited   bool
	restarts int
	// pending, once set, is the answer of every command that has no result.
	pending error
	waits   waits
}

// step applies one event. The engine is run under the lock; when it wants a
// command, its work is thrown away, the command runs with no lock held, and the
// engine is run again on whatever the run has become.
func (r *Runner) step(req request) (Result, error) {
	var tries attempts
	for {
		result, wanted, err := r.try(req, &tries)
		if errors.Is(err, errRulesActed) {
			tries.space.Restart()
			continue
		}
		if !wanted || err != nil {
			return result, err
		}
		tries.waited = true
		r.await(&tries)
	}
}

// await runs the command that was asked for last. Afterwards its result is at
// hand, or the step is to start over, or it is pending.
func (r *Runner) await(tries *attempts) {
	defer tries.waits.since(tries.space.Wanted(), time.Now())
	changed, err := tries.space.Await(r.remaining(), r.Progress)
	switch {
	case err != nil:
		tries.pending = err
	case len(changed) > 0:
		tries.startOver(workChanged(changed))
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

// attempt is one try at a request, all of it under the run's lock.
type attempt struct {
	request
	runner *Runner
	tries  *attempts
	// stored is the record as it was read, admitted as the request changed it.
	stored, admitted store.Record
	program          *flow.Program
	// before is the run that the engine is given.
	before engine.Run
	// seen is the engine's World. Outside a dry run it wraps acting.
	seen   *recorder
	acting *effects
}

func (r *Runner) try(req request, tries *attempts) (result Result, wantsCommand bool, err error) {
	unlock, stored, notice, err := r.open(req.run)
	if err != nil {
		return Result{}, false, err
	}
	defer unlock()
	a := attempt{request: req, runner: r, tries: tries, stored: stored, admitted: stored}
	if err := a.load(); err != nil {
		return Result{}, false, err
	}
	a.setWorld()
	event := req.event
	if !strings.HasPrefix(event.Name, flow.HookPrefix) && !r.isOwner(a.admitted) {
		event.Unheard = true
	}
	event.Isolated = a.followCheckout()
	next, outcome := engine.Step(a.program, a.before, event, a.seen)
	outcome.ToPerson = text.Lines(notice, outcome.ToPerson)
	result = Result{Run: next, Outcome: outcome}
	rulesActed := r.current.rulesActed
	switch r.current.rulesActed = false; {
	case r.DryRun:
		return result, r.rehearses && outcome.Pending && tries.space.WantsSuite() && tries.pending == nil, nil
	case rulesActed && !a.acting.began():
		return Result{}, false, errRulesActed
	case outcome.Pending && a.acting.wantsCommand():
		return Result{}, true, nil
	}
	if event.Name == flow.AfterTool && len(outcome.Event.Writes) > 0 && !event.Failed {
		tries.space.AgentWrote(outcome.Event.Writes)
	}
	a.noteWaits()
	err = a.save(result)
	if err != nil && event.Name == flow.BeforeTool && outcome.Decision != "" && len(outcome.Moves) == 0 {
		// A denial holds without a record. A stop does not: uncounted, it would trap.
		result.Outcome.ToPerson, err = "flowgate: "+err.Error(), nil
	}
	return result, false, err
}

// load admits the request, and reads the run and the program for the engine.
func (a *attempt) load() (err error) {
	if err := a.admit(&a.admitted); err != nil {
		return err
	}
	a.before = a.admitted.Run
	a.before.Reminders = a.run.Reminders()
	if a.program = cmp.Or(a.newProgram, a.rules); a.program == nil {
		a.program, err = a.runner.pinned(a.run, a.admitted)
	}
	return err
}

// setWorld keeps what earlier attempts learned, unless the run has changed since.
func (a *attempt) setWorld() {
	r, tries, record := a.runner, a.tries, &a.admitted
	if tries.waited && (record.Run.Moves != tries.moves || record.Pin != tries.pin) {
		tries.startOver("the run moved while the command ran")
	}
	if tries.space == nil || record.Pin != tries.pin || record.Run.Start != tries.start {
		tries.space = r.workspace(a.run, a.program.Config, record.Run.Start, r.DryRun)
		r.prepare(tries.space, a.event)
	}
	tries.moves, tries.pin, tries.start = record.Run.Moves, record.Pin, record.Run.Start

	a.acting = &effects{World: tries.space, runner: r, run: a.run, tries: tries, intent: store.Intent{Seq: record.Seq + 1}}
	if r.DryRun {
		a.seen = newRecorder(newDryRun(tries.space))
	} else {
		a.seen = newRecorder(a.acting)
	}
}

// followCheckout notes where the main agent works, and reports whether the
// event is from a subagent that works somewhere else.
func (a *attempt) followCheckout() (isolated bool) {
	if !strings.HasPrefix(a.event.Name, flow.HookPrefix) {
		return false
	}
	here := ""
	if checkout := workspace.Checkout(a.run.home, a.runner.Dir); checkout != a.run.home {
		here = text.Digest(checkout)
	}
	if a.event.Agent == "" {
		a.admitted.Checkout = here
	}
	return here != "" && here != a.admitted.Checkout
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
