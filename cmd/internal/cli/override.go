package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
)

// override is the action of a command on the run itself, whatever its flow
// says. The report is a format for the run's id and place.
func (a *app) override(report string, act func(*cli.Context) (runner.Result, error)) cli.ActionFunc {
	return func(c *cli.Context) error {
		operands := len(strings.Fields(c.Command.ArgsUsage))
		if err := wantOperands(c, operands, operands); err != nil {
			return err
		}
		result, err := act(c)
		done := fmt.Sprintf(report, result.Run.ID, place(result.Run))
		if place(result.Run) == flow.RulesName {
			done = map[string]string{
				engine.RunPause:  "Paused the rules in this session. `flowgate resume` has them hold again.",
				engine.RunResume: "The rules hold in this session.",
				engine.RunAbort:  "There is no run. The work so far is taken as it is, and the rules hold for what follows.",
			}[result.Outcome.Event.Name]
		}
		return a.report(result, err, done)
	}
}

// sending sends the named event, with the command's operand as its text.
func (a *app) sending(name string) func(*cli.Context) (runner.Result, error) {
	return func(c *cli.Context) (runner.Result, error) {
		return a.runner.Send(engine.Event{Name: name, Text: c.Args().First()})
	}
}
