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
		Flags: []cli.Flag{moduleFlag()},
		Action: func(c *cli.Context) error {
			if err := wantOperands(c, 1, 1); err != nil {
				return err
			}
			show, name := a.runner.Loader().Show, a.flowOperand(c.Args().First())
			if c.Bool("module") {
				show, name = a.runner.Loader().ShowModule, c.Args().First()
			}
			merged, err := show(name)
			fmt.Fprint(a.stdout, merged)
			return err
		},
	}
}

func moduleFlag() cli.Flag {
	return &cli.BoolFlag{Name: "module", Usage: "the name is a module's, not a flow's", DisableDefaultText: true}
}
