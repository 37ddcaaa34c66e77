package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

func (a *app) startCommand() *cli.Command {
	return &cli.Command{
		Name:      "start",
		Usage:     "start a run of a flow",
		ArgsUsage: "FLOW [PARAM=VALUE]...",
		Description: "From an agent's shell the run is that session's. From a terminal it goes to the\n" +
			"first session that sends an event. FLOW is a name or a .yaml file.\n\n" +
			"Example:\n  flowgate start checklist list=docs/tasks.md",
		Flags:  []cli.Flag{dryRunFlag()},
		Action: a.start,
	}
}

func (a *app) start(c *cli.Context) error {
	if err := wantOperands(c, 1, anyNumber); err != nil {
		return err
	}
	params, err := assignments(c.Args().Tail())
	if err != nil {
		return err
	}
	name := c.Args().First()
	if strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml") {
		name = a.path(name)
	}
	a.settle()
	result, err := a.runner.Start(name, params)
	done := fmt.Sprintf("Started run %s.", result.Run.ID)
	if a.runner.Session == "" && !result.Run.Over() {
		done += " The next agent session to act in this project is held to it."
	}
	return a.report(result, err, done)
}
