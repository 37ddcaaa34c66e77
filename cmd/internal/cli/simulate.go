package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
)

func (a *app) simulateCommand() *cli.Command {
	return &cli.Command{
		Name:      "simulate",
		Usage:     "try a flow on a made-up project: no file is changed and no command run",
		ArgsUsage: "FLOW | SCENARIO... | -i FLOW [PARAM=VALUE]...",
		Description: "Given a flow, it prints the way through its process to each end. Given scenario files\n" +
			"or folders of them, it plays them, and exits 1 if an expectation fails.\n\n" +
			"Example:\n  flowgate simulate checklist\n  flowgate simulate --coverage .flowgate/scenarios\n  flowgate simulate -i checklist",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "interactive", Aliases: []string{"i"}, Usage: "take a step at a time", DisableDefaultText: true},
			&cli.BoolFlag{Name: "quiet", Aliases: []string{"q"}, Usage: "print only the steps that fail", DisableDefaultText: true},
			&cli.BoolFlag{Name: "coverage", Usage: "be quiet, and name the states and transitions that no scenario reaches, and the guards that none makes false", DisableDefaultText: true},
			jsonFlag(),
		},
		Action: a.simulate,
	}
}

func (a *app) simulate(c *cli.Context) error {
	if err := wantOperands(c, 1, anyNumber); err != nil {
		return err
	}
	first := c.Args().First()
	switch {
	case c.Bool("interactive") && (c.Bool("json") || c.Bool("coverage") || !a.namesFlow(first)):
		return errors.New("-i takes a flow and its params, and neither --json nor --coverage")
	case c.Bool("interactive"):
		return a.walk(first, c.Args().Tail())
	case !a.namesFlow(first):
		return a.playScenarios(c)
	}
	program, err := a.programNamed(first)
	switch {
	case err != nil:
		return err
	case c.NArg() > 1 || c.Bool("coverage"):
		return fmt.Errorf("%s is a flow: give it alone, or with -i, or give scenarios such as .flowgate/scenarios", first)
	}
	return a.printWays(program, c.Bool("json"))
}

// namesFlow tells a flow's name or file from a scenario or a folder of them.
func (a *app) namesFlow(argument string) bool {
	if slices.Contains(a.runner.Loader().Names(), argument) {
		return true
	}
	// A pipe can be read only once, and no flow is loaded from one.
	if info, err := os.Stat(a.path(argument)); err != nil || !info.Mode().IsRegular() {
		return errors.Is(err, os.ErrNotExist) && !flow.IsPath(argument)
	}
	data, err := sim.ReadFile(a.path(argument))
	return err == nil && !sim.IsScenario(data)
}

// programNamed loads a flow by its name or its file.
func (a *app) programNamed(argument string) (*flow.Program, error) {
	if flow.IsPath(argument) {
		return a.loaderFor(a.path(argument)).Load(a.path(argument))
	}
	return a.runner.Loader().Load(argument)
}

func (a *app) printWays(program *flow.Program, asJSON bool) error {
	ways := sim.Ways(program)
	if asJSON {
		return a.printJSON(struct {
			Flow string    `json:"flow"`
			Ways []sim.Way `json:"ways"`
		}{program.Root, ways})
	}
	root := program.Flow(program.Root)
	fmt.Fprintln(a.stdout, bold(root.Name)+" begins in "+root.Initial+".")
	if len(ways) == 0 {
		fmt.Fprintln(a.stdout, "No way leads to an end.")
	}
	for _, way := range ways {
		heading, moves, _ := strings.Cut(way.String(), "\n")
		fmt.Fprintf(a.stdout, "\n%s\n%s", bold(heading), moves)
	}
	return nil
}
