package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"
)

func (a *app) showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "print a flow with all that it extends merged in",
		ArgsUsage: "FLOW",
		Description: "A comment names the file that each part comes from. The output is itself a flow.\n\n" +
			"Example:\n  flowgate show checklist",
		Action: func(c *cli.Context) error {
			if err := wantOperands(c, 1, 1); err != nil {
				return err
			}
			merged, err := a.runner.Loader().Show(a.flowOperand(c.Args().First()))
			fmt.Fprint(a.stdout, merged)
			return err
		},
	}
}
