package cli

import (
	"errors"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
)

func (a *app) askCommand() *cli.Command {
	return &cli.Command{
		Name:      "ask",
		Usage:     "let the agent stop to put a question to the person",
		ArgsUsage: "TEXT",
		Description: "The next stop goes through. No guard is passed, and the person is told what is unfinished.\n\n" +
			"Example:\n  flowgate ask \"Should deleted users keep their comments?\"",
		Flags: []cli.Flag{dryRunFlag()},
		Action: func(c *cli.Context) error {
			question := strings.TrimSpace(strings.Join(c.Args().Slice(), " "))
			if question == "" {
				return errors.New(`say what you need to know: flowgate ask "your question"`)
			}
			result, err := a.runner.Send(engine.Event{Name: engine.RunAsk, Text: question})
			return a.report(result, err, "Noted. Put the question to the person and end your turn; that stop will go through.")
		},
	}
}
