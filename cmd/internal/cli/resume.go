package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/runner"
)

func (a *app) resumeCommand() *cli.Command {
	return &cli.Command{
		Name:  "resume",
		Usage: "go on with a paused run, or take over another session's",
		Description: "From an agent's session the run becomes that session's. From a terminal, a run whose\n" +
			"session has ended goes to the next one.\n\nExample:\n  flowgate resume --run ship-3f9a2c",
		Flags: []cli.Flag{dryRunFlag()},
		Action: a.override("Resumed run %s in %s.", func(*cli.Context) (runner.Result, error) {
			return a.runner.Resume()
		}),
	}
}
