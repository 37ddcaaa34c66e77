package runner

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/internal/text"
)

// keepForPerson holds the receipt of a run that ended in the agent's shell,
// which the person does not read, for the session's next hook.
func (r *Runner) keepForPerson(home, owner string, outcome engine.Outcome) {
	if r.host == "" && r.Session != "" && r.Session == owner && outcome.ToPerson != "" {
		_ = store.Open(home).LastMessage(owner).Put(outcome.ToPerson) // `flowgate receipt` has it too.
	}
}

// runNote names, outside the project, the folder of a session's open run.
func (r *Runner) runNote(session string) store.Memo {
	return store.Memo(filepath.Join(r.CacheDir, "sessions", text.Digest(session)))
}

// updateRunNote keeps that note in line with a step. Without it a loss only goes unreported.
func (r *Runner) updateRunNote(run storedRun, before, after store.Record) {
	holder := func(record store.Record) string {
		if !record.IsOpen() || record.Unmoved || record.Owner.Ended != "" {
			return ""
		}
		return record.Owner.Session
	}
	was, now := holder(before), holder(after)
	if r.CacheDir == "" || was == now {
		return
	}
	if was != "" {
		r.runNote(was).Take()
	}
	if now != "" {
		_ = r.runNote(now).Put(run.Dir)
	}
}

// news tells the person what became of the session's last run: its receipt, or that its folder was deleted.
func (r *Runner) news(event engine.Event) string {
	if r.DryRun || r.Session == "" || event.Name == flow.SessionEnd {
		return ""
	}
	home, inProject := first(r.projects())
	if inProject {
		if receipt, found := store.Open(home).LastMessage(r.Session).Take(); found {
			return receipt
		}
	}
	if r.CacheDir == "" {
		return ""
	}
	dir, found := r.runNote(r.Session).Take()
	if !found || !(store.Run{Dir: dir}).LastStep().IsZero() || !strings.HasPrefix(dir, filepath.Clean(r.Root())) {
		return ""
	}
	return fmt.Sprintf("flowgate: run %s is lost: its folder %s was deleted. Its work has not been checked; start the flow again to go on.", filepath.Base(dir), dir)
}
