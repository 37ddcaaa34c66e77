package runner

import (
	"errors"
	"fmt"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/internal/text"
)

// Reload makes a run follow its flows and config as they now are. It keeps the
// built-ins that the run began with.
func (r *Runner) Reload() (Result, error) {
	run, err := r.selected()
	if err != nil {
		return Result{}, err
	}
	loader := r.loaderAt(run.home)
	var edited *flow.Program
	if pinned, pinErr := r.pinned(run.storedRun, run.record); pinErr == nil {
		edited, err = loader.Reload(pinned)
	} else {
		edited, err = closestProgram(loader, run.record.Run)
	}
	if err != nil {
		return Result{}, fmt.Errorf("the edit was not applied; run %s goes on as it was.\n%w", run.ID, err)
	}
	return r.repin(run.storedRun, edited, false)
}

func (r *Runner) repin(run storedRun, edited *flow.Program, unheard bool) (Result, error) {
	event := engine.Event{Name: engine.RunReload, Unheard: unheard}
	return r.step(request{run: run, event: event, newProgram: edited, newPin: edited.Encode(), admit: admitExisting})
}

// applyEdits reloads a run whose files have changed, and says so. An unmoved
// default run has nothing to carry over, so it makes way for a new one, also
// after an upgrade. Any other run keeps its built-ins.
func (r *Runner) applyEdits(run storedRun) (keeps bool, notice string, err error) {
	const mostBytes = 2000
	record, err := run.Load()
	if err != nil || !r.owns(record) {
		return false, "", err
	}
	pinned, err := r.pinned(run, record)
	if err != nil {
		return false, "", err
	}
	loader := r.loaderAt(run.home)
	isEdited := loader.Edited(pinned)
	if record.Unmoved && loader.Stale(pinned) {
		if _, problem := loader.Load(pinned.Root); problem == nil {
			if isEdited {
				notice = "flowgate: applied the edit to the flows or config."
			}
			dropped, err := r.dropUnmoved(run)
			return !dropped && err == nil, notice, err
		}
	}
	if !isEdited {
		return true, "", nil
	}
	edited, problem := loader.Reload(pinned)
	if problem == nil {
		result, err := r.repin(run, edited, true)
		if err != nil {
			return false, "", err
		}
		if result.Outcome.Decision == "" {
			return true, fmt.Sprintf("flowgate: applied the edit to the flows or config of run %s.", run.ID), nil
		}
		problem = errors.New(result.Outcome.Refusal.Detail)
	}
	return true, text.Clip(fmt.Sprintf("flowgate: the edit was not applied; run %s goes on as it was.\n%v", run.ID, problem), mostBytes), nil
}

func admitExisting(record *store.Record) error {
	if !record.Exists() {
		return errGone
	}
	return nil
}
