package runner

import (
	"errors"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
)

// errHasRun means that the session's default run moved while a start waited for a command.
var errHasRun = errors.New("this session already has a run")

// Start begins a run of a flow, for the calling session or, from a terminal,
// for the first session that sends an event.
func (r *Runner) Start(name string, params map[string]any) (Result, error) {
	return r.StartTask(name, params, "")
}

// StartTask is Start with some words on what the run is for, which its journal keeps.
func (r *Runner) StartTask(name string, params map[string]any, task string) (Result, error) {
	home := r.Root()
	r.keepOutside(home)
	program, err := r.loaderAt(home).Load(name)
	if err != nil {
		return Result{}, err
	}
	unlock, err := r.lockSession(home)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	own, hasRun, err := r.sessionRun()
	if err != nil {
		return Result{}, err
	}
	if hasRun && !own.record.Unmoved {
		return refusal(own.record.Run, busy(own)), nil
	}
	_, result, err := r.begin(home, program, program.Encode(), engine.Event{Name: engine.RunStart, Data: params, Task: task})
	if errors.Is(err, errHasRun) {
		own, _, err = r.sessionRun()
		return refusal(own.record.Run, busy(own)), err
	}
	if err != nil || result.Outcome.Decision != "" || r.DryRun {
		return result, err
	}
	if hasRun {
		var dropped bool
		if dropped, err = r.dropUnmoved(own.storedRun); !dropped && err == nil {
			// It moved in the instant in which the new run was recorded.
			_, err = r.step(request{run: own.storedRun, event: engine.Event{Name: engine.RunAbort, Source: "replaced", Unheard: true}, admit: admitExisting})
		}
	}
	// The prompt that led to the start is the run's first.
	if _, announced := store.Open(home).Announcement(r.Session).Take(); err == nil && (announced || hasRun || r.host != "") {
		err = r.NotePrompt()
	}
	return result, err
}

func refusal(run engine.Run, reason string) Result {
	return Result{Run: run, Outcome: engine.Outcome{Decision: engine.Refuse, Reason: reason}}
}

// begin takes a run's first step, and leaves nothing behind if that fails.
func (r *Runner) begin(home string, program *flow.Program, pin []byte, event engine.Event) (storedRun, Result, error) {
	run := storedRun{Run: store.Open(home).NewRun(program.Root), home: home}
	if !r.DryRun {
		if err := run.Create(); err != nil {
			return run, Result{}, err
		}
	}
	session := r.Session
	if event.Source == engine.SourceDefault {
		session = "" // The event that began it follows under the rules.
	}
	result, err := r.stepUnderRules(session, request{run: run, event: event, newProgram: program, newPin: pin, admit: func(record *store.Record) error {
		if own, hasRun, _ := r.sessionRun(); hasRun && !own.record.Unmoved {
			return errHasRun
		}
		record.Run.ID, record.Unmoved = run.ID, event.Source == engine.SourceDefault
		record.Owner = store.Owner{Session: r.Session, Host: r.host, Process: r.process}
		return nil
	}})
	switch {
	case r.DryRun:
	case err == nil && result.Outcome.Pending:
		err = run.KeepForNextStart()
	case err != nil || result.Outcome.Decision != "":
		run.RemoveFolder()
	}
	return run, result, err
}

// startDefault begins the config's default flow, with a prompt or a tool call as its first event.
func (r *Runner) startDefault(event engine.Event) (Result, error) {
	home, ok := first(r.projects())
	if !ok || home == r.current.withoutDefault {
		return Result{}, nil
	}
	program, pin, err := r.defaultProgram(home, !r.DryRun)
	if program == nil {
		return Result{}, err
	}
	run, started, err := r.beginDefault(home, program, pin)
	switch {
	case err != nil:
		return Result{}, err
	case started.Outcome.Decision != "":
		return Result{Outcome: engine.Outcome{ToPerson: started.Outcome.Reason}}, nil
	case r.DryRun:
		run, outcome := engine.Step(program, started.Run, event, newDryRun(r.workspace(run, program.Config, "", true)))
		return Result{Run: run, Outcome: outcome}, nil
	case started.Run.Over():
		return started, nil
	}
	return r.deliver(run, event, r.admitOwner(event), started.Outcome.ToPerson)
}

func (r *Runner) beginDefault(home string, program *flow.Program, pin []byte) (storedRun, Result, error) {
	unlock, err := r.lockSession(home)
	if err != nil {
		return storedRun{}, Result{}, err
	}
	defer unlock()
	if own, ok, err := r.sessionRun(); ok && !r.DryRun || err != nil {
		return own.storedRun, Result{}, err
	}
	return r.begin(home, program, pin, engine.Event{Name: engine.RunStart, Source: engine.SourceDefault, Unheard: true})
}
