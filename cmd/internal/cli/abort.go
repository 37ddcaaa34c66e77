package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
)

func (a *app) abortCommand() *cli.Command {
	return &cli.Command{
		Name:        "abort",
		Usage:       "end the run unfinished",
		Description: "Its journal stays, and no file of the project is touched.\n\nExample:\n  flowgate abort",
		Flags:       []cli.Flag{dryRunFlag()},
		Action:      a.override("Aborted run %s in %s.", a.sending(engine.RunAbort)),
	}
}
