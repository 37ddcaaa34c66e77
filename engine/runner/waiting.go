package runner

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/internal/shell"
)

// A run that is started with no session variable has no owner, and waits for a
// session. It may still come from an agent's shell. So the hook before such a call
// leaves an announcement, and until the call ends no other session takes the run.

// announce notes a tool call that is about to start a run.
func (r *Runner) announce(event engine.Event) {
	if event.Name != flow.BeforeTool || r.DryRun || r.Session == "" || !mentionsStart(event.Command) {
		return
	}
	starts := func(call shell.Call) bool {
		return call.Program() == "flowgate" && slices.Contains(call.Words, "start")
	}
	if home, ok := first(r.projects()); ok && slices.ContainsFunc(shell.Parse(event.Command, nil).Calls, starts) {
		_ = store.Open(home).Announcement(r.Session).Put("") // The run then goes to the first session that calls.
	}
}

// endAnnouncement forgets a start that is over, or that never came.
func (r *Runner) endAnnouncement(event engine.Event) {
	endsTurn := event.Name == flow.Prompt || event.Name == flow.Stop || event.Name == flow.SessionEnd
	if !r.DryRun && (endsTurn || event.Name == flow.AfterTool && mentionsStart(event.Command)) {
		for home := range r.projects() {
			store.Open(home).Announcement(r.Session).Take()
		}
	}
}

func mentionsStart(line string) bool {
	return strings.Contains(line, "flowgate") && strings.Contains(line, "start")
}

// waiting lists, oldest first, the runs with no owner that the session may take.
func (r *Runner) waiting() ([]found, error) {
	runs, err := r.listed(store.Unowned)
	return slices.DeleteFunc(runs, func(run found) bool { return run.record.Owner.Session != "" || run.hasLapsed() || r.isAnothers(run) }), err
}

// hasWaiting is also true if such a run cannot be read, which the session should hear of.
func (r *Runner) hasWaiting() bool {
	runs, err := r.waiting()
	return len(runs) > 0 || err != nil
}

// isAnothers reports whether a run was started during another session's call to start one.
func (r *Runner) isAnothers(run found) bool {
	// No host waits longer for a call.
	const longestCall = 10 * time.Minute
	state := store.Open(run.home)
	listed, _ := state.Listed(store.Unowned, run.ID)
	fits := func(announcement store.Memo) bool {
		made := announcement.Time()
		return time.Since(made) < longestCall && !made.After(listed)
	}
	return !fits(state.Announcement(r.Session)) && slices.ContainsFunc(state.Announcements(), fits)
}

// claimWaiting gives the session the oldest run that waits for it.
func (r *Runner) claimWaiting(event engine.Event) (Result, bool, error) {
	waiting, err := r.waiting()
	for _, run := range waiting {
		result, err := r.claim(run.storedRun, event, func(owner store.Owner) bool { return owner.Session == "" })
		if errors.Is(err, errGone) {
			continue
		}
		if err == nil && event.Name == flow.AfterTool && mentionsStart(event.Command) && result.Run.Turn.Prompts == 0 && !r.DryRun {
			err = r.NotePrompt() // The prompt that led to the start is the run's first.
		}
		return result, true, err
	}
	// A call of the same session may have claimed one since this call looked for its run.
	if run, ok, _ := r.pointedRun(); ok && err == nil && !r.DryRun {
		if result, err := r.deliver(run, event, r.admitOwner(event), ""); !errors.Is(err, errGone) {
			return result, true, err
		}
	}
	return Result{}, false, err
}
