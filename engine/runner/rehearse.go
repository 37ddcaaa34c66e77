package runner

import (
	"strconv"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/internal/store"
)

// Rehearse keeps the suite out of the agent's shell, whose sandbox may make tests
// fail that pass elsewhere. A hook calls it ahead of the agent's `fire` or, with
// the flow as the Text of a RunStart, its `start`. It plays the command as a dry
// run that does run the project's suite, and the real command finds the result.
//
// A command that is not alone in its shell line may find the files changed, and
// is then told to come again by itself. Nothing is run for a session that has no
// run in the caller's project.
func (r *Runner) Rehearse(command engine.Event, alone bool) {
	own, hasRun, _ := r.sessionRun()
	if !hasRun || own.home != r.Root() {
		return
	}
	if !alone {
		_ = store.Open(own.home).Rehearsal(r.Session).Put("") // Without it the command runs the suite for itself.
	}
	rehearsal := *r
	rehearsal.DryRun, rehearsal.rehearses = true, true
	began, waited := time.Now(), false
	rehearsal.Progress = func(string, time.Duration) { waited = true }
	if command.Name == engine.RunStart {
		_, _ = rehearsal.Start(command.Text, command.Data)
	} else {
		_, _ = rehearsal.Send(command)
	}
	if waited {
		_ = store.Open(own.home).Waited(r.Session).Put(strconv.FormatInt(time.Since(began).Milliseconds(), 10)) // Only `stats` asks.
	}
}

// endRehearsal forgets what was said of the last call that ran flowgate.
func (r *Runner) endRehearsal() {
	for home := range r.projects() {
		store.Open(home).Rehearsal(r.Session).Take()
	}
}
