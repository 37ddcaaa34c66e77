package cli

import "github.com/urfave/cli/v2"

func (a *app) simulateCommands() []*cli.Command {
	return []*cli.Command{a.simulateCommand(), a.graphCommand()}
}
