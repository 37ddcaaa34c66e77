package cli

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/flow/diagram"
	"github.com/flowgate/flowgate/engine/runner"
)

func (a *app) graphCommand() *cli.Command {
	return &cli.Command{
		Name:      "graph",
		Usage:     "draw a flow, or the way that a run took",
		ArgsUsage: "[FLOW]",
		Description: "With --run, or with no FLOW, it draws a run's flow and marks the way taken and the\n" +
			"current state. The svg format needs flowgate-view or Graphviz.\n\n" +
			"Example:\n  flowgate graph checklist\n  flowgate graph --format svg > run.svg",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Value: "mermaid", Usage: "`FORMAT`: mermaid, dot or svg"},
			&cli.UintFlag{Name: "depth", Usage: "spell out `N` levels of flows; 1 leaves nested flows closed", DefaultText: "all"},
			&cli.BoolFlag{Name: "conditions", Usage: "show events and conditions as they are written", DisableDefaultText: true},
		},
		Action: a.graph,
	}
}

func (a *app) graph(c *cli.Context) error {
	if err := wantOperands(c, 0, 1); err != nil {
		return err
	}
	format := c.String("format")
	if format != "mermaid" && format != "dot" && format != "svg" {
		return fmt.Errorf("there is no format %q; choose from mermaid, dot and svg", format)
	}
	program, history, err := a.toDraw(c.Args().First())
	if err != nil {
		return err
	}
	options := diagram.Options{Depth: int(c.Uint("depth")), History: history, Conditions: c.Bool("conditions")}
	switch format {
	case "mermaid":
		_, err = fmt.Fprint(a.stdout, diagram.Mermaid(program, options))
	case "dot":
		_, err = fmt.Fprint(a.stdout, diagram.DOT(program, options))
	default:
		err = a.printSVG(diagram.DOT(program, options))
	}
	return err
}

func (a *app) toDraw(name string) (*flow.Program, []diagram.Step, error) {
	if name != "" && a.runner.RunID == "" {
		program, err := a.programNamed(name)
		return program, nil, err
	}
	view, err := a.runner.View()
	switch {
	case errors.Is(err, runner.ErrNoRun) && name == "":
		return nil, nil, errors.New("there is no run to draw; name a flow, as in `flowgate graph checklist`")
	case err != nil:
		return nil, nil, err
	case name != "" && !flow.IsPath(name) && name != view.Program.Root:
		return nil, nil, fmt.Errorf("run %s is of %s, not %s; leave the flow's name out", view.Run.ID, view.Program.Root, name)
	}
	var history []diagram.Step
	err = view.Journal(func(entry runner.Entry, _ engine.Run) error {
		if len(entry.Outcome.Moves) > 0 {
			history = append(history, diagram.Step{Event: entry.Event, Moves: entry.Outcome.Moves})
		}
		return nil
	})
	return view.Program, history, err
}

// printSVG has Graphviz draw: the person's own, or else the one inside flowgate-view.
func (a *app) printSVG(source string) error {
	dot := exec.Command("dot", "-Tsvg")
	if dot.Err != nil {
		viewer, err := findViewer()
		if err != nil {
			return fmt.Errorf("svg needs flowgate-view or `dot`: run `%s`, install Graphviz (`brew install graphviz`, "+
				"`apt install graphviz` or https://graphviz.org/download/), or use --format mermaid, which GitHub draws", installViewer())
		}
		dot = exec.Command(viewer, SVGCommand)
	}
	dot.Stdin, dot.Stdout, dot.Stderr = strings.NewReader(source), a.stdout, a.stderr
	if err := dot.Run(); err != nil {
		return fmt.Errorf("%s failed: %w", dot.Args[0], err)
	}
	return nil
}
