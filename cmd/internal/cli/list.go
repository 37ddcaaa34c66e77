package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) listCommand() *cli.Command {
	return &cli.Command{
		Name:  "list",
		Usage: "list the flows, and where each comes from",
		Description: "A name is looked up in .flowgate/flows, then in the packs, then in your config folder, then\n" +
			"among the built-ins.\n\n" +
			"Example:\n  flowgate list",
		Flags:  []cli.Flag{jsonFlag(), &cli.BoolFlag{Name: "modules", Usage: "list the modules that flows can use", DisableDefaultText: true}},
		Action: a.list,
	}
}

func (a *app) list(c *cli.Context) error {
	const descriptionBytes = 120
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	if _, err := a.runner.Loader().Packs(); err != nil {
		return err
	}
	list, heading := a.runner.Loader().List, "FLOW"
	if c.Bool("modules") {
		list, heading = a.runner.Loader().ListModules, "MODULE"
	}
	listings := list()
	if c.Bool("json") {
		return a.printJSON(listings)
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, heading+"\tFROM\tDESCRIPTION")
	for _, listing := range listings {
		description := text.Line(listing.Description, descriptionBytes)
		if listing.Errors > 0 {
			description = red(fmt.Sprintf("%s: see `flowgate validate %s`", text.Count(listing.Errors, "error"), listing.Name))
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", listing.Name, describeOrigin(listing), description)
	}
	return table.Flush()
}

func describeOrigin(listing flow.Listing) string {
	origin := strings.TrimSpace(string(listing.Origin) + " " + text.Line(listing.Pack, 40))
	if listing.Extends == listing.Name && listing.Overrides != "" {
		return origin + ", extends " + string(listing.Overrides)
	}
	if listing.Overrides != "" {
		origin += ", overrides " + string(listing.Overrides)
	}
	if listing.Extends != "" {
		origin += ", extends " + text.Line(listing.Extends, 40)
	}
	return origin
}
