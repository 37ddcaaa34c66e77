package runner

import (
	"errors"
	"os"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
)

// close follows the step that ended a run, under its lock. What it fails to
// remove is left to the daily tidying.
func (run storedRun) close(last store.Record) {
	if last.Run.Status == engine.Aborted {
		workspace.StopCommands(run.Dir)
	}
	_ = run.shed(last)
}

// shed leaves of an ended run only what its readers need.
func (run storedRun) shed(last store.Record) error {
	err := run.SharePin(last.Pin)
	if err != nil {
		return err
	}
	for _, path := range run.spentFiles(last) {
		err = errors.Join(err, os.RemoveAll(path))
	}
	if err = errors.Join(err, workspace.PackLists(run.Dir)); err != nil || run.IsPacked() {
		return err
	}
	// This comes last, so that a packed journal tells that all the rest is done.
	return run.Pack(last)
}

func (run storedRun) spentFiles(last store.Record) []string {
	// The receipt has counted the tests, and their names grow with the suite.
	last.Run.Tests = engine.TestLog{}
	return append(run.WorkingFiles(workspace.KeptDir, workspace.StopFile), workspace.SpentLists(run.Dir, last.JSON())...)
}
