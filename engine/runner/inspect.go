package runner

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/world"
)

// Summary is a run, with who has it and since when.
type Summary struct {
	Run engine.Run
	// Session is empty while the run waits for one.
	Session string
	Host    string
	// Process names the host's process, as its adapter gave it.
	Process string
	// SessionEnded is set once the host has said that the session is over.
	SessionEnded bool
	Started      time.Time
	Updated      time.Time
	// Lapsed is set for an open run that has been left for so long that it no longer gets in anyone's way.
	Lapsed bool
}

func summarize(record store.Record) Summary {
	return Summary{
		Run: record.Run, Session: record.Owner.Session, Host: record.Owner.Host, Process: record.Owner.Process,
		SessionEnded: record.Owner.Ended != "", Started: record.Started, Updated: record.Updated,
	}
}

// View is a run that can be looked into. Nothing done through it changes
// anything or starts a command.
type View struct {
	Summary
	Program *flow.Program
	World   world.World
	// Notice tells of a killed step, which the run's next event will deal with.
	Notice string
	// Project is the folder that holds the run.
	Project string

	stored storedRun
}

// View opens the run that the caller means or, with none active, the latest.
func (r *Runner) View() (View, error) {
	run, err := r.selectedOrLatest()
	if err != nil {
		return View{}, err
	}
	notice := ""
	if intent, _ := run.Intent(); intent != nil {
		// A held lock means that the step is not killed but under way.
		if unlock, err := run.Lock(func() time.Duration { return 50 * time.Millisecond }); err == nil {
			notice = killedNotice(run.storedRun)
			unlock()
		}
	}
	program, err := r.pinned(run.storedRun, run.record)
	if err != nil {
		return View{}, err
	}
	space := r.workspace(run.storedRun, program.Config, run.record.Run.Start, true)
	return View{Summary: run.summary(), Program: program, World: space, Notice: notice, Project: run.home, stored: run.storedRun}, nil
}

// Receipt gives the run whose receipt the caller means: as for View, except that
// a default run which has done nothing gives way to the latest that has ended.
func (r *Runner) Receipt() (engine.Run, error) {
	run, err := r.selectedOrLatest()
	if err == nil && run.record.Unmoved {
		run, err = r.latest()
	}
	return run.record.Run, err
}

// DefaultProgress is what the config's default flow says of the project, for
// when no run is under way. A flow that does not load says nothing here: the
// next prompt reports it.
func (r *Runner) DefaultProgress() string {
	program, _, _ := r.defaultProgram(r.Root(), false)
	if program == nil {
		return ""
	}
	return engine.Progress(program, engine.Run{}, r.workspace(storedRun{home: r.Root()}, program.Config, "", true))
}

// Journal calls visit for each recorded step in order, with the run after it.
func (v View) Journal(visit func(entry Entry, after engine.Run) error) error {
	return v.JournalAfter(0, visit)
}

// JournalAfter is Journal for a caller that has the steps up to a Seq. An entry
// may then lack the text of an artifact that an earlier step had read.
func (v View) JournalAfter(seq int, visit func(entry Entry, after engine.Run) error) error {
	texts := artifactTexts{}
	return v.stored.StepsAfter(seq, func(line []byte, after store.Record) error {
		var stored storedEntry
		err := json.Unmarshal(line, &stored)
		entry := texts.restore(stored)
		if err != nil || entry.Seq != after.Seq {
			clear(texts)
			// The record alone still tells where the step led.
			entry = Entry{Seq: after.Seq, Time: after.Updated, Path: after.Run.Path(), Status: after.Run.Status}
			entry.Event.Name = "(damaged)"
		}
		// The key of a set that has been pruned still says that the var changed.
		if set, err := engine.ReadVars(entry.Set, v.World); err == nil {
			entry.Set = set
		}
		return visit(entry, after.Run)
	})
}

// Runs lists the project's runs, oldest first. The error tells of any that
// could not be read; the rest are still listed.
func (r *Runner) Runs() ([]Summary, error) {
	var runs []Summary
	var errs []error
	for home := range r.projects() {
		for _, id := range store.Open(home).IDs() {
			record, err := runAt(home, id).Load()
			if errs = append(errs, err); record.Exists() && !record.Unmoved {
				runs = append(runs, found{runAt(home, id), record}.summary())
			}
		}
	}
	slices.SortFunc(runs, func(a, b Summary) int { return a.Started.Compare(b.Started) })
	return runs, errors.Join(errs...)
}

// Eval evaluates an expression in the active run that the caller means, or else
// in the bare project, where changed() compares with the latest commit.
func (r *Runner) Eval(expression string) (any, error) {
	run, program, err := r.evalContext()
	if err != nil {
		return nil, err
	}
	if err := program.CheckExpression(run.record.Run.Frames[len(run.record.Run.Frames)-1].Flow, expression); err != nil {
		return nil, err
	}
	tries := attempts{space: r.workspace(run.storedRun, program.Config, run.record.Run.Start, r.DryRun)}
	for {
		value, err := engine.Eval(program, run.record.Run, tries.space, expression)
		switch {
		case !errors.Is(err, world.ErrNotRun) || r.DryRun:
			tries.space.Consume()
			return value, err
		case tries.pending != nil:
			return nil, tries.pending
		}
		r.await(&tries)
	}
}

func (r *Runner) evalContext() (found, *flow.Program, error) {
	run, err := r.selected()
	if err == nil {
		program, err := r.pinned(run.storedRun, run.record)
		return run, program, err
	}
	if !errors.Is(err, ErrNoRun) {
		return run, nil, err
	}
	program, err := r.Loader().Bare()
	if err != nil {
		return run, nil, fmt.Errorf("cannot read the config:\n%w", err)
	}
	run.home = r.Root()
	run.record.Run.Frames = []engine.Frame{{Flow: program.Root, Baselines: map[string]world.Snapshot{"": ""}}}
	return run, program, nil
}
