package runner

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/internal/text"
)

// watch is a session's standing rules, with the run in which they follow it.
type watch struct {
	runner *Runner
	run    storedRun
	rules  *flow.Program
}

// watchOf is nil where no rules hold. A session keeps to the project in which
// it began, so that a change of folder is no way out of a hand-over.
func (r *Runner) watchOf(session string, event engine.Event) (w *watch, notice string) {
	var home string
	for project := range r.allProjects() {
		if home = cmp.Or(home, project); store.Open(project).Watch(session).HasFolder() {
			home = project
			break
		}
	}
	if home == "" {
		return nil, ""
	}
	rules, notice := r.rulesFor(home, session, event)
	if rules == nil {
		return nil, notice
	}
	return &watch{runner: r, run: storedRun{Run: store.Open(home).Watch(session), home: home}, rules: rules}, notice
}

func (w *watch) step(event engine.Event) (Result, error) {
	req := request{run: w.run, event: event, rules: w.rules, admit: func(*store.Record) error { return nil }}
	result, err := w.runner.step(req)
	if errors.Is(err, errGone) {
		if err = w.run.Create(); err == nil {
			result, err = w.runner.step(req)
		}
	}
	if err != nil && event.Name == flow.BeforeTool {
		// A tool call is denied even if that cannot be recorded. A stop is not refused then, because with no count
		// of refusals the agent would be trapped.
		unrecorded := *w.runner
		unrecorded.DryRun = true
		if result, _ = unrecorded.step(req); result.Outcome.Pending {
			result = Result{}
		}
	}
	if err != nil {
		result.Outcome.ToPerson = "flowgate: the rules cannot keep their record: " + err.Error()
	}
	return result, err
}

// letThroughEvent corrects the latest refusal in a watch's journal. The watch records
// that before the run decides whether to let the agent stop all the same. Source says why it did.
const letThroughEvent = "run.let_through"

// underRules gives an event to the session's watch, if there are standing rules, and then to its run by
// calling deliver.
func (r *Runner) underRules(session string, event engine.Event, hasRun func() bool, deliver func(engine.Event) (Result, error)) (Result, error) {
	w, notice := r.watchOf(session, event)
	if w == nil {
		result, err := deliver(event)
		result.Outcome.ToPerson = text.Lines(notice, result.Outcome.ToPerson)
		return result, err
	}
	if w.rules.Config.Default == "" && event.Name == flow.BeforeTool {
		r.current.withoutDefault = w.run.home
	}
	var result Result
	var failure error
	refusals := 0
	toWatch := func(event engine.Event) engine.Outcome {
		watched, _ := w.step(event) // The person is told of a fault, and the run goes on.
		r.current.rulesActed = event.Name == engine.RunHandOver && len(watched.Outcome.Actions) > 0
		if watched.Outcome.Decision == engine.Refuse {
			refusals++
		}
		return watched.Outcome
	}
	outcome := engine.UnderRules(w.rules, event, hasRun(), toWatch, func(event engine.Event) engine.Outcome {
		if result, failure = deliver(event); failure != nil {
			return engine.Outcome{}
		}
		return result.Outcome
	})
	for ; refusals > 0 && outcome.LetThrough != "" && !r.DryRun; refusals-- {
		_, _ = w.step(engine.Event{Name: letThroughEvent, Source: outcome.LetThrough, Unheard: true}) // At worst the log shows a refusal.
	}
	if failure != nil && strings.HasPrefix(event.Name, flow.HookPrefix) {
		// Whatever is wrong with the run, the rules have had their say.
		notice, failure = text.Lines(notice, "flowgate: "+text.Clip(failure.Error(), 4000)), nil
	}
	outcome.ToPerson = text.Lines(notice, outcome.ToPerson)
	return Result{Run: result.Run, Outcome: outcome}, failure
}

// takeWatch moves another session's watch to the caller's session, so that the rules still check the work
// that it left. It does nothing if the caller's session has unchecked work of its own.
func (r *Runner) takeWatch(home, from string) {
	state := store.Open(home)
	if own, _ := state.Watch(r.Session).Load(); own.Run.Unchecked == "" && from != "" && r.Session != "" && !r.DryRun {
		state.MoveWatch(from, r.Session)
	}
}

// keepWatchOverClear leaves a session's watch under its host's process at a
// /clear, where the next session finds it.
func (r *Runner) keepWatchOverClear(event engine.Event) {
	home, inProject := first(r.projects())
	switch parked := "cleared in " + r.process; {
	case !inProject || r.DryRun:
	case event.Name == flow.SessionEnd:
		store.Open(home).MoveWatch(r.Session, parked)
	default:
		r.takeWatch(home, parked)
	}
}

// sendToWatch gives a command to the caller's watch, for when there is no run to take it.
func (r *Runner) sendToWatch(event engine.Event, otherwise error) (Result, error) {
	if r.Session == "" || r.RunID != "" || !slices.Contains([]string{engine.RunAsk, engine.RunPause, engine.RunResume, engine.RunAbort}, event.Name) {
		return Result{}, otherwise
	}
	w, _ := r.watchOf(r.Session, event)
	if w == nil {
		return Result{}, otherwise
	}
	return w.step(event)
}
