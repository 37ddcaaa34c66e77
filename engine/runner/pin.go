package runner

import (
	"fmt"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
)

// pinned reads the program that a run follows.
func (r *Runner) pinned(run storedRun, record store.Record) (*flow.Program, error) {
	data, err := run.Pin(record.Pin)
	if err == nil {
		var program *flow.Program
		if program, err = flow.DecodeProgram(data, r.Library()); err == nil {
			return program, nil
		}
	}
	// Files that have not been edited since give the very same copy again.
	if program, loadErr := r.loaderAt(run.home).Load(record.Run.Frames[0].Flow); loadErr == nil && store.Sum(program.Encode()) == record.Pin {
		if !r.DryRun {
			_, _ = run.SavePin(program.Encode())
		}
		return program, nil
	}
	return nil, fmt.Errorf("run %s cannot read its copy of the flow: %w\n`flowgate reload` takes a new copy from the flow's files", run.ID, err)
}
