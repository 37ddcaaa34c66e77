package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/schemas"
)

func (a *app) schemaCommand() *cli.Command {
	return &cli.Command{
		Name:        "schema",
		Usage:       "print a JSON Schema: config, flow, module, rules, scenario, status or verdict",
		ArgsUsage:   "NAME",
		Description: "Example:\n  flowgate schema scenario > .flowgate/schemas/scenario.json",
		Action: func(c *cli.Context) error {
			schema, found := schemas.Read(c.Args().First())
			if !found || c.NArg() > 1 {
				return fmt.Errorf("usage: %s NAME, which is one of %s", c.Command.HelpName, strings.Join(schemas.Names(), ", "))
			}
			_, err := a.stdout.Write(schema)
			return err
		},
	}
}
