package runner

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/internal/defaultrun"
	"github.com/flowgate/flowgate/internal/text"
)

// callState is what a Runner knows from ServeHook to the end of Hook, and must not carry into another call.
type callState struct {
	// arrived is set once the call's project is found, since Hook calls ServeHook again.
	arrived bool
	// unready is why a hook of the person's own has nowhere to keep its state.
	unready error
	// withoutDefault names a project that is known to start no default flow.
	withoutDefault string
	// rulesActed is set when a hand-over has run actions in the middle of a run's step.
	rulesActed bool
	findings   *workspace.Findings
}

// ServeHook makes the runner act for a hook's session, in the hook's folder.
func (r *Runner) ServeHook(call HookCall) {
	r.Session, r.host, r.process = call.Session, call.Host, call.Process
	r.ProjectDir, r.Patience = call.ProjectDir, call.Patience
	// Taken as it is, a relative folder would make the whole disk the project.
	if dir, err := filepath.Abs(call.Dir); call.Dir != "" && err == nil {
		r.Dir = dir
	}
	r.arrive(call)
}

// InProject reports whether there is a project for a hook to act in.
func (r *Runner) InProject() bool {
	_, ok := first(r.allProjects())
	return ok
}

// Hook applies a hook's event to the standing rules and to its session's run,
// first giving the session a run if it is due one.
func (r *Runner) Hook(call HookCall) (Result, error) {
	r.ServeHook(call)
	r.current.findings = workspace.NewFindings()
	defer func() { r.current = callState{} }()
	if r.current.unready != nil {
		return Result{}, r.current.unready
	}
	call.Event.StateOutsideProject = strings.Contains(call.Event.Command, "git") && !keepsOwnState(r.Root())
	if call.Event.Source == SourceClear {
		defer r.keepWatchOverClear(call.Event)
	}
	hasRun := func() bool {
		_, has, _ := r.pointedRun()
		return has
	}
	result, err := r.withConsents(call, func(call HookCall) (Result, error) {
		return r.underRules(r.Session, call.Event, hasRun, func(event engine.Event) (Result, error) {
			call.Event = event
			return r.hook(call)
		})
	})
	if result.Outcome.Decision != engine.Refuse {
		if refused := r.protectAllowance(call.Event); refused.Decision != "" {
			result.Outcome, err = refused, nil
		}
	}
	if call.Event.Name == flow.Prompt && result.Outcome.ToAgent != "" && r.visiting && len(given(r.Root())) == 0 {
		result.Outcome.ToAgent += "\nBut the person has not let flowgate run this project's tests, so run them yourself."
	}
	if r.endAnnouncement(call.Event); result.Outcome.Decision != engine.Refuse {
		r.announce(call.Event)
	}
	// The host shows these to the person, most likely in a terminal.
	result.Outcome.ToPerson, result.Outcome.Reason = text.Escape(result.Outcome.ToPerson), text.Escape(result.Outcome.Reason)
	return result, err
}

func (r *Runner) hook(call HookCall) (Result, error) {
	if event := call.Event; (event.Name == flow.BeforeTool || event.Name == flow.AfterTool) && strings.Contains(event.Command, "flowgate") && !r.DryRun {
		r.endRehearsal()
	}
	run, ok, err := r.pointedRun()
	if name := call.Event.Name; !ok && err == nil && (name == flow.SessionStart || name == flow.Prompt || name == flow.Stop) {
		if err = r.mendIndexes(); err == nil {
			run, ok, err = r.pointedRun()
		}
	}
	if err != nil {
		return Result{}, err
	}
	if result, taken, err := r.takeUpEnded(call.Event); taken || err != nil {
		return result, err
	}
	notice := ""
	if ok {
		ok, notice, err = r.goesOnWith(run, call.Event)
	}
	if ok {
		result, err := r.deliver(run, call.Event, r.admitOwner(call.Event), notice)
		if !errors.Is(err, errGone) {
			return result, err
		}
	}
	if err != nil && !errors.Is(err, errGone) {
		return Result{}, err
	}
	notice = text.Lines(notice, r.news(call.Event))
	result, err := r.withoutRun(call)
	result.Outcome.ToPerson = text.Lines(notice, result.Outcome.ToPerson)
	return result, err
}

// goesOnWith decides whether the session goes on with a run, and applies the edits
// that a person's prompt is the moment for.
func (r *Runner) goesOnWith(run storedRun, event engine.Event) (keeps bool, notice string, err error) {
	state := store.Open(run.home)
	_, unmoved := state.Listed(store.Unmoved, run.ID)
	if unmoved && (event.Name == flow.SessionEnd || r.hasWaiting()) {
		dropped, err := r.dropUnmoved(run)
		return !dropped && err == nil, "", err
	}
	if event.Name != flow.Prompt {
		return true, "", nil
	}
	return r.applyEdits(run)
}

func (r *Runner) deliver(run storedRun, event engine.Event, admit func(*store.Record) error, notice string) (Result, error) {
	result, err := r.step(request{run: run, event: event, admit: admit})
	result.Outcome.ToPerson = text.Lines(notice, result.Outcome.ToPerson)
	return result, err
}

// admitOwner rejects a run that another session has taken, and records the
// owner's process and exit.
func (r *Runner) admitOwner(event engine.Event) func(*store.Record) error {
	return func(record *store.Record) error {
		if !r.owns(*record) {
			return errGone
		}
		known := record.Owner.Process
		r.own(record)
		if known != "" && (event.Name == flow.BeforeTool || event.Name == flow.AfterTool) {
			// Behind a shell the parent differs with each call, which is not worth a record.
			record.Owner.Process = known
		}
		if event.Name == flow.SessionEnd {
			record.Owner.Ended = cmp.Or(event.Source, "other")
		}
		return nil
	}
}

func (r *Runner) own(record *store.Record) {
	old := record.Owner
	if old.Session != r.Session {
		old, record.Run.Turn.Unbriefed = store.Owner{}, true
	}
	record.Owner = store.Owner{Session: r.Session, Host: cmp.Or(r.host, old.Host), Process: cmp.Or(r.process, old.Process)}
}

func (r *Runner) withoutRun(call HookCall) (Result, error) {
	event := call.Event
	if event.Name == flow.SessionEnd || r.Session == "" {
		return Result{}, nil
	}
	if event.Name == flow.SessionStart && event.Source == SourceClear {
		if result, followed, err := r.followClear(call); followed || err != nil {
			return result, err
		}
	}
	if result, claimed, err := r.claimWaiting(event); claimed || err != nil {
		return result, err
	}
	switch event.Name {
	case flow.Prompt, flow.PlanAccepted:
		return r.startDefault(event)
	case flow.SessionStart:
		r.tidy()
		result, err := r.tellOfOthers()
		if progress := r.DefaultProgress(); progress != "" {
			result.Outcome.ToAgent = text.Lines("flowgate: "+progress, result.Outcome.ToAgent)
		}
		return result, err
	case flow.BeforeTool:
		result := r.protectOthers(event)
		if result.Outcome.Decision != "" || !defaultrun.BeginsAt(event) {
			return result, nil
		}
		// A default flow that cannot start is reported at a prompt, not at every call.
		if result, err := r.startDefault(event); err == nil && result.Run.ID != "" {
			return result, nil
		}
	}
	return Result{}, nil
}

func (r *Runner) tellOfOthers() (Result, error) {
	const mostShown = 3
	runs, err := r.listed(store.OpenRuns)
	if runs = withoutLapsed(runs); len(runs) == 0 {
		return Result{}, err
	}
	resume, clearing := "flowgate resume", ""
	if len(runs) > 1 {
		resume, clearing = "flowgate resume --run ID", "\n`flowgate abort --all` ends them all."
	}
	return Result{Outcome: engine.Outcome{
		ToAgent: fmt.Sprintf("flowgate: unfinished, and held by another session:\n%s\nNone of it binds you. Only if the person wants it continued here, run `%s`.",
			describeRuns(runs, mostShown), resume),
		ToPerson: fmt.Sprintf("flowgate: another session has an unfinished run; send %q to take it over here.\n%s%s", resume, describeRuns(runs, mostShown), clearing),
	}}, nil
}

// protectOthers looks for open runs only when a call could be aimed at one.
func (r *Runner) protectOthers(event engine.Event) Result {
	if !mentionsFlowgate(event) {
		return Result{}
	}
	runs, _ := r.listed(store.OpenRuns)
	if len(runs) == 0 {
		return Result{}
	}
	home := runs[0].home
	space := workspace.New(workspace.Options{Root: workspace.Checkout(home, r.Dir), Home: home, Dir: r.Dir, ReadOnly: true})
	return Result{Outcome: engine.Protect(event, space)}
}

func mentionsFlowgate(event engine.Event) bool {
	return strings.Contains(strings.ToLower(event.Command+strings.Join(event.Writes, " ")), "flowgate")
}
