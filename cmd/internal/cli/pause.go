package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
)

func (a *app) pauseCommand() *cli.Command {
	return &cli.Command{
		Name:        "pause",
		Usage:       "stop enforcing the flow and the rules for now",
		Description: "Nothing moves and nothing is refused until `flowgate resume`.\n\nExample:\n  flowgate pause",
		Flags:       []cli.Flag{dryRunFlag()},
		Action:      a.override("Paused run %s in %s. `flowgate resume` goes on with it.", a.sending(engine.RunPause)),
	}
}
