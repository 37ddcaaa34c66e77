package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
)

func (a *app) gotoCommand() *cli.Command {
	return &cli.Command{
		Name:      "goto",
		Usage:     "move the run to a state, skipping the guards",
		ArgsUsage: "STATE",
		Description: "STATE is looked for from the innermost flow outwards; FLOW.STATE picks the flow.\n" +
			"Its `enter` actions run.\n\nExample:\n  flowgate goto review",
		Flags:  []cli.Flag{dryRunFlag()},
		Action: a.override("Moved run %s to %s.", a.sending(engine.RunGoto)),
	}
}
