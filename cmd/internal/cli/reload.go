package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/runner"
)

func (a *app) reloadCommand() *cli.Command {
	return &cli.Command{
		Name:  "reload",
		Usage: "apply edits to the flows and config now",
		Description: "They apply anyway at the person's next prompt. An edit that does not load, or that\n" +
			"lacks the run's state, is not applied.\n\nExample:\n  flowgate reload",
		Flags: []cli.Flag{dryRunFlag()},
		Action: a.override("Reloaded run %s, in %s.", func(*cli.Context) (runner.Result, error) {
			return a.runner.Reload()
		}),
	}
}
