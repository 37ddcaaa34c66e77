package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

func (a *app) fireCommand() *cli.Command {
	return &cli.Command{
		Name:      "fire",
		Usage:     "send an event to the run",
		ArgsUsage: "EVENT [FIELD=VALUE]...",
		Description: "Exits 1 if the flow refuses it, and says what is unmet.\n\n" +
			"Example:\n  flowgate fire rework reason=\"the parser drops comments\"",
		Flags: []cli.Flag{dryRunFlag()},
		Action: func(c *cli.Context) error {
			if err := wantOperands(c, 1, anyNumber); err != nil {
				return err
			}
			return a.send(engine.Event{Name: c.Args().First()}, c.Args().Tail())
		},
	}
}

func checkFired(name string) error {
	for _, prefix := range []string{flow.HookPrefix, flow.FlowPrefix, flow.RunPrefix} {
		if strings.HasPrefix(name, prefix) {
			return fmt.Errorf("%s is raised by flowgate itself and cannot be sent; `flowgate status` lists the events that can", name)
		}
	}
	return nil
}

func (a *app) send(event engine.Event, fields []string) error {
	err := checkFired(event.Name)
	if err != nil {
		return err
	}
	if event.Data, err = assignments(fields); err != nil {
		return err
	}
	result, err := a.runner.Send(event)
	done := ""
	if len(result.Outcome.Moves) == 0 {
		done = fmt.Sprintf("%s taken; still in %s.", result.Outcome.Event.Name, place(result.Run))
	}
	return a.report(result, err, done)
}
