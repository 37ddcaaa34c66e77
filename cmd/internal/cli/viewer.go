package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/release"
)

// Viewing is what the command line asks of flowgate-view.
type Viewing struct {
	// Runner changes nothing and starts no command. Its RunID is that of --run.
	Runner *runner.Runner
	// Flow is a name or an absolute path, and Scenario an absolute path. With
	// neither, a run is meant.
	Flow, Scenario string
	// Out is an absolute path, or empty if the page is to be served.
	Out  string
	Port uint16
	// Browser is set if a person is there to look.
	Browser bool
	Stdout  io.Writer

	app *app
}

// LoaderFor finds flows as `flowgate simulate` does for the file.
func (v Viewing) LoaderFor(file string) flow.Loader { return v.app.loaderFor(file) }

// Scenarios lists the project's scenario files, by absolute path.
func (v Viewing) Scenarios() []string {
	// A project need not have the folder, or anything in it.
	files, _ := v.app.scenarioFiles(filepath.Join(v.Runner.Root(), ".flowgate", "scenarios"))
	return files
}

// ViewerMain is the command line of flowgate-view, which is that of `flowgate view`.
func ViewerMain(args []string, extra flow.Library, show func(Viewing) error) int {
	a := &app{stdin: os.Stdin, stdout: escaping{os.Stdout}, stderr: escaping{os.Stderr}}
	if slices.Equal(args, []string{"--version"}) {
		fmt.Fprintln(a.stdout, viewerName, "version", release.Program())
		return exitDone
	}
	a.runner = a.newRunner(extra)
	a.runner.DryRun = true
	program := a.program()
	program.Command("view").Action = func(c *cli.Context) error {
		viewing, err := a.viewing(c)
		if err != nil {
			return err
		}
		return show(viewing)
	}
	args, name := normalize(program, append([]string{"view"}, args...))
	return a.exit(name, args, program.Run(append([]string{"flowgate"}, args...)))
}

func (a *app) viewing(c *cli.Context) (Viewing, error) {
	v := Viewing{Runner: a.runner, Port: uint16(c.Uint("port")), Browser: !c.Bool("no-browser") && isTerminal(a.stdout), Stdout: a.stdout, app: a}
	if c.IsSet("out") {
		v.Out = a.path(c.String("out"))
	}
	operand := c.Args().First()
	switch {
	case c.Uint("port") > math.MaxUint16:
		return v, fmt.Errorf("--port is at most %d", math.MaxUint16)
	case operand == "":
	case a.runner.RunID != "":
		return v, errors.New("give --run, or else a flow or a scenario, but not both")
	case slices.Contains(a.runner.Loader().Names(), operand):
		v.Flow = operand
	case a.namesFlow(operand):
		v.Flow = a.flowOperand(operand)
	default:
		v.Scenario = a.path(operand)
		if info, err := os.Stat(v.Scenario); err != nil {
			return v, fmt.Errorf("cannot read %s: %w", operand, errors.Unwrap(err))
		} else if !info.Mode().IsRegular() {
			return v, fmt.Errorf("%s is not a file; name one flow or scenario", operand)
		}
	}
	return v, wantOperands(c, 0, 1)
}
