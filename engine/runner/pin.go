package runner

import (
	"fmt"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/internal/text"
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
	for pin := range r.loaderAt(run.home).Pins(record.Run.Frames[0].Flow) {
		if text.Digest(pin) != record.Pin {
			continue
		}
		if !r.DryRun {
			_, _ = run.SavePin(pin)
		}
		return flow.DecodeProgram(pin, r.Library())
	}
	return nil, fmt.Errorf("run %s cannot read its copy of the flow: %w\n`flowgate reload` takes a new copy from the flow's files", run.ID, err)
}

// closestProgram loads a run's flow when its pin is gone, and with it the record
// of which built-ins the run began with. It takes those that fit the run best.
func closestProgram(loader flow.Loader, run engine.Run) (*flow.Program, error) {
	name := run.Frames[0].Flow
	closest, err := loader.Load(name)
	for pin := range loader.Pins(name) {
		program, decodeErr := flow.DecodeProgram(pin, loader.Library)
		if decodeErr == nil && (closest == nil || misfits(program, run) < misfits(closest, run)) {
			closest, err = program, nil
		}
	}
	return closest, err
}

// misfits counts the states that a run is in and a program lacks, and the vars
// and params that only one of the two has.
func misfits(program *flow.Program, run engine.Run) (count int) {
	differ := func(declared []flow.Declaration, values map[string]any) {
		count += len(values)
		for _, d := range declared {
			if _, has := values[d.Name]; has {
				count--
			} else {
				count++
			}
		}
	}
	for _, frame := range run.Frames {
		f := program.Flow(frame.Flow)
		if f == nil {
			f = &flow.Flow{}
		}
		if f.State(frame.State) == nil {
			count++
		}
		differ(f.Vars, frame.Vars)
		differ(f.Params, frame.Params)
	}
	return count
}
