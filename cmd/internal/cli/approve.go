package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
)

func (a *app) approveCommand() *cli.Command {
	return &cli.Command{
		Name:      "approve",
		Usage:     "send an event that only the person may give",
		ArgsUsage: "[EVENT] [FIELD=VALUE]...",
		Description: "Without EVENT it sends the one that the run's state is waiting for. Replying to the agent\n" +
			"with one of the event's phrases, such as \"approve\", does the same.\n\n" +
			"Example:\n  flowgate approve",
		Flags: []cli.Flag{dryRunFlag()},
		Action: func(c *cli.Context) error {
			if strings.Contains(c.Args().First(), "=") {
				return a.send(engine.Event{Human: true}, c.Args().Slice())
			}
			return a.send(engine.Event{Name: c.Args().First(), Human: true}, c.Args().Tail())
		},
	}
}
