package cli

import "github.com/urfave/cli/v2"

func (a *app) flowCommands() []*cli.Command { return nil }
