package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// recover deals with a step that was killed among its actions. Its file actions
// are taken back, so that sending the event again does them once. A shell line
// cannot be taken back and must not be repeated unasked, so the run pauses.
func (r *Runner) recover(run storedRun, record store.Record) (store.Record, string, error) {
	intent, err := run.Intent()
	if intent == nil {
		return record, "", err
	}
	root := filepath.Join(run.home, intent.Root)
	if root != run.home && root != workspace.Checkout(run.home, root) {
		// The checkout is gone, or the record came with a stranger's files.
		root, intent.Writes = run.home, nil
	}
	space := workspace.New(workspace.Options{Root: root, Home: run.home, Dir: root})
	for _, write := range intent.Writes {
		space.SweepBeside(write.Path)
	}
	notice := ""
	switch {
	case intent.Seq <= record.Seq:
	case intent.Ran == "":
		err = undo(space, root, intent.Writes)
	case record.IsOpen() && !run.IsWatch:
		const mostBytes = 200
		reason := fmt.Sprintf("flowgate was killed after it began `%s`, which may or may not have finished", text.Line(intent.Ran, mostBytes))
		notice = fmt.Sprintf("flowgate: run %s is paused: %s. Check, then `flowgate resume`.", run.ID, reason)
		before := record
		record.Run.Status, record.Unmoved = engine.Paused, false
		err = r.commit(run, before, &record, storedEntry{Entry: Entry{Event: engine.Event{Name: engine.RunPause, Source: "killed", Text: reason}}})
	}
	if err != nil {
		return record, "", err
	}
	return record, notice, run.DropIntent()
}

// killedNotice says what recover will do, without doing it.
func killedNotice(run storedRun) string {
	const mostBytes = 200
	intent, _ := run.Intent()
	record, _ := run.Load()
	switch {
	case intent == nil || intent.Seq <= record.Seq || !record.IsOpen():
		return ""
	case intent.Ran == "":
		return "flowgate: a step was killed among its actions. The run's next event first takes back what it wrote."
	}
	return fmt.Sprintf("flowgate: a step was killed after it began `%s`, which may or may not have finished. The run's next event will pause it.",
		text.Line(intent.Ran, mostBytes))
}

// undo leaves alone a file that someone has changed since.
func undo(space world.World, root string, writes []store.Write) error {
	for _, write := range slices.Backward(writes) {
		path, inside := space.Resolve(write.Path)
		now, err := space.ReadFile(path)
		asLeft := err == nil && text.Digest(now) == write.After || errors.Is(err, fs.ErrNotExist) && write.After == ""
		if !inside || !asLeft {
			continue
		}
		if write.Existed {
			err = space.WriteFile(path, write.Before)
		} else {
			err = os.Remove(filepath.Join(root, path))
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot take back a write of a step that was killed: %w", err)
		}
	}
	return nil
}
