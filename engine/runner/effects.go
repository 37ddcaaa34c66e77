package runner

import (
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/internal/store"
	"github.com/flowgate/flowgate/engine/internal/workspace"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// effects is the World of a live step. It notes each action before it happens,
// so that a kill at any instant can be made good.
type effects struct {
	world.World
	runner *Runner
	run    storedRun
	tries  *attempts
	intent store.Intent
	// missed is set while the last command asked for had no result.
	missed bool
}

func (e *effects) began() bool { return len(e.intent.Writes) > 0 || e.intent.Ran != "" }

func (e *effects) wantsCommand() bool { return e.missed }

func (e *effects) WriteFile(path string, data []byte) error {
	if err := e.intend(path, text.Digest(data)); err != nil {
		return err
	}
	return e.World.WriteFile(path, data)
}

func (e *effects) RemoveFile(path string) error {
	if err := e.intend(path, ""); err != nil {
		return err
	}
	return e.World.RemoveFile(path)
}

func (e *effects) intend(path, after string) error {
	write := store.Write{Path: path, After: after}
	if info := e.Stat(path); info.Exists && !info.IsDir && filepath.IsLocal(path) {
		before, err := e.ReadFile(path)
		if err != nil {
			return err
		}
		write.Existed, write.Before = true, before
	}
	e.intent.Writes = append(e.intent.Writes, write)
	return e.saveIntent()
}

func (e *effects) Run(line string) (world.CommandResult, error) {
	e.intent.Ran = line
	if err := e.saveIntent(); err != nil {
		return world.CommandResult{}, err
	}
	program, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	defer e.tries.waits.since("run: "+program, time.Now())
	return e.World.Run(line)
}

func (e *effects) saveIntent() error {
	root, err := filepath.Rel(e.run.home, workspace.Checkout(e.run.home, e.runner.Dir))
	if err != nil {
		return err
	}
	e.intent.Root = root
	return e.run.SaveIntent(e.intent)
}

func (e *effects) Command(name string, artifacts []string) (world.CommandResult, error) {
	return obtain(e, func() (world.CommandResult, error) { return e.World.Command(name, artifacts) })
}

func (e *effects) Tests(name string, artifacts []string) (world.TestResult, error) {
	return obtain(e, func() (world.TestResult, error) { return e.World.Tests(name, artifacts) })
}

func (e *effects) TestsWith(command world.Command, artifacts []string) (world.TestResult, error) {
	return obtain(e, func() (world.TestResult, error) { return e.World.TestsWith(command, artifacts) })
}

func (e *effects) TestsAgain(artifacts []string) (world.TestResult, error) {
	return obtain(e, func() (world.TestResult, error) { return e.World.TestsAgain(artifacts) })
}

func (e *effects) TakeBaseline(paths, artifacts []string) error {
	_, err := obtain(e, func() (struct{}, error) { return struct{}{}, e.World.TakeBaseline(paths, artifacts) })
	return err
}

// obtain normally gives up at a command that has to run, so that the runner can
// run it unlocked and begin the step again. A step that has already acted
// cannot begin again, so it waits here.
func obtain[R any](e *effects, ask func() (R, error)) (R, error) {
	for {
		result, err := ask()
		switch {
		case !errors.Is(err, world.ErrNotRun):
			return result, err
		case e.tries.pending != nil:
			return result, e.tries.pending
		case !e.began():
			e.missed = true
			return result, err
		}
		e.tries.space.RunHere()
		e.runner.await(e.tries)
	}
}
