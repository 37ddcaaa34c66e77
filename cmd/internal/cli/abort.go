package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/runner"
)

func (a *app) abortCommand() *cli.Command {
	abortOne := a.override("Aborted run %s in %s.", func(*cli.Context) (runner.Result, error) { return a.runner.Send(engine.Event{Name: engine.RunAbort}) })
	return &cli.Command{
		Name:        "abort",
		Usage:       "end the run unfinished",
		Description: "A command that it is waiting for is ended too. Its journal stays, and no file of the\nproject is touched.\n\nExample:\n  flowgate abort",
		Flags:       []cli.Flag{dryRunFlag(), &cli.BoolFlag{Name: "all", Usage: "end every open run of the project", DisableDefaultText: true}},
		Action: func(c *cli.Context) error {
			if c.Bool("all") {
				return a.abortAll(c)
			}
			return abortOne(c)
		},
	}
}

func (a *app) abortAll(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	if c.IsSet("run") {
		return errors.New("give --all or --run, not both")
	}
	aborted, err := a.runner.AbortAll()
	if len(aborted) == 0 && err == nil {
		fmt.Fprintln(a.stdout, "No run is open.")
	}
	a.printAborted(aborted, "")
	return err
}

func (a *app) printAborted(runs []engine.Run, why string) {
	verb := "Aborted"
	if a.runner.DryRun {
		verb = "Would abort"
	}
	for _, run := range runs {
		fmt.Fprintf(a.stdout, "%s run %s in %s%s.\n", verb, run.ID, place(run), why)
	}
}
