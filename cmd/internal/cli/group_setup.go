package cli

import "github.com/urfave/cli/v2"

func (a *app) setupCommands() []*cli.Command {
	return []*cli.Command{a.initCommand(), a.doctorCommand()}
}
