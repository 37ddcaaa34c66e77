package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/runner"
)

// overrideCommands act on the run itself, whatever its flow says.
func (a *app) overrideCommands() []*cli.Command {
	sending := func(name string) func(*cli.Context) (runner.Result, error) {
		return func(c *cli.Context) (runner.Result, error) {
			return a.runner.Send(engine.Event{Name: name, Text: c.Args().First()})
		}
	}
	return []*cli.Command{
		a.override(&cli.Command{
			Name:        "pause",
			Usage:       "stop enforcing the flow for now",
			Description: "Nothing moves and nothing is refused until `flowgate resume`.\n\nExample:\n  flowgate pause",
		}, "Paused run %s in %s. `flowgate resume` goes on with it.", sending(engine.RunPause)),
		a.override(&cli.Command{
			Name:  "resume",
			Usage: "go on with a paused run, or take over another session's",
			Description: "From an agent's session the run becomes that session's. From a terminal, a run whose\n" +
				"session has ended goes to the next one.\n\nExample:\n  flowgate resume --run ship-3f9a2c",
		}, "Resumed run %s in %s.", func(*cli.Context) (runner.Result, error) { return a.runner.Resume() }),
		a.override(&cli.Command{
			Name:      "goto",
			Usage:     "move the run to a state, skipping the guards",
			ArgsUsage: "STATE",
			Description: "STATE is looked for from the innermost flow outwards; FLOW.STATE picks the flow.\n" +
				"Its `enter` actions run.\n\nExample:\n  flowgate goto review",
		}, "Moved run %s to %s.", sending(engine.RunGoto)),
		a.override(&cli.Command{
			Name:  "reload",
			Usage: "apply edits to the flows and config now",
			Description: "They apply anyway at the person's next prompt. An edit that does not load, or that\n" +
				"lacks the run's state, is not applied.\n\nExample:\n  flowgate reload",
		}, "Reloaded run %s, in %s.", func(*cli.Context) (runner.Result, error) { return a.runner.Reload() }),
		a.override(&cli.Command{
			Name:        "abort",
			Usage:       "end the run unfinished",
			Description: "Its journal stays, and no file of the project is touched.\n\nExample:\n  flowgate abort",
		}, "Aborted run %s in %s.", sending(engine.RunAbort)),
	}
}

// override completes a command whose report is a format for the run's id and place.
func (a *app) override(command *cli.Command, report string, act func(*cli.Context) (runner.Result, error)) *cli.Command {
	command.Flags = []cli.Flag{dryRunFlag()}
	command.Action = func(c *cli.Context) error {
		operands := min(len(command.ArgsUsage), 1)
		if err := wantOperands(c, operands, operands); err != nil {
			return err
		}
		result, err := act(c)
		return a.report(result, err, fmt.Sprintf(report, result.Run.ID, place(result.Run)))
	}
	return command
}
