package cli

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) statusCommand() *cli.Command {
	return &cli.Command{
		Name:  "status",
		Usage: "show where the run is, each way out, and why it is shut",
		Description: "It runs no command. With no active run it shows the latest.\n\n" +
			"Example:\n  flowgate status --json",
		Flags: []cli.Flag{
			jsonFlag(),
			&cli.BoolFlag{Name: "line", Usage: "print one line, for a prompt or a status bar", DisableDefaultText: true},
			&cli.BoolFlag{Name: "conditions", Usage: "also show the expressions that shut each way, and the vars of modules", DisableDefaultText: true},
		},
		Action: a.status,
	}
}

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print JSON", DisableDefaultText: true}
}

// runJSON is a run in `runs --json` and the start of `status --json`.
type runJSON struct {
	Run     string        `json:"run"`
	Flow    string        `json:"flow"`
	State   string        `json:"state"`
	Path    []string      `json:"path"`
	Status  engine.Status `json:"status"`
	Outcome string        `json:"outcome"`
	Session string        `json:"session"`
}

func newRunJSON(summary runner.Summary) runJSON {
	run := summary.Run
	return runJSON{
		Run: run.ID, Flow: run.Frames[0].Flow, State: run.Frames[0].State, Path: run.Path(),
		Status: run.Status, Outcome: run.Outcome, Session: summary.Session,
	}
}

type statusJSON struct {
	runJSON
	Params   map[string]any `json:"params"`
	Vars     map[string]any `json:"vars"`
	Exits    []engine.Exit  `json:"exits"`
	Progress string         `json:"progress,omitempty"`
	Project  string         `json:"project"`
	rulesJSON
}

func (a *app) status(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	open := a.runner.View
	if c.Bool("line") && !c.Bool("json") {
		open = a.lineView
	}
	view, err := open()
	printLines(a.stderr, view.Notice)
	switch none := errors.Is(err, runner.ErrNoRun); {
	case none && c.Bool("json") && a.hasRules():
		return a.printJSON(struct {
			Run *string `json:"run"`
			rulesJSON
		}{nil, a.rulesInForce(view)})
	case none && c.Bool("json"):
		fmt.Fprintln(a.stdout, `{"run": null}`)
	case none && c.Bool("line"):
	case none:
		_, lapsed, _ := strings.Cut(err.Error(), "\n")
		headline := "No run yet. `flowgate start FLOW` begins one; `flowgate list` names the flows."
		if lapsed != "" {
			headline = "No run is active. " + lapsed + "."
		}
		printLines(a.stdout, headline, a.whichProject(a.runner.Root()), a.runner.DefaultProgress())
		a.printRules(view)
	case err != nil:
		return err
	case c.Bool("json"):
		vars, err := engine.ReadVars(view.Run.Frames[0].Vars, view.World)
		if err != nil {
			return err
		}
		return a.printJSON(statusJSON{
			runJSON: newRunJSON(view.Summary), Params: view.Run.Frames[0].Params, Vars: vars,
			Exits: engine.Exits(view.Program, view.Run, view.World), Progress: a.progress(view), Project: view.Project, rulesJSON: a.rulesInForce(view),
		})
	case c.Bool("line") && view.Run.Status == engine.Active:
		fmt.Fprintln(a.stdout, place(view.Run))
	case c.Bool("line"):
		fmt.Fprintf(a.stdout, "%s (%s)\n", place(view.Run), standing(view.Run))
	default:
		defer a.printRules(view)
		return a.printStatus(view, c.Bool("conditions"))
	}
	return nil
}

func (a *app) progress(view runner.View) string {
	if progress := engine.Progress(view.Program, view.Run, view.World); progress != "" || !view.Run.Over() {
		return progress
	}
	return a.runner.DefaultProgress()
}

// standing is a run's status, with its outcome once it has one.
func standing(run engine.Run) string {
	if run.Status == engine.Finished {
		return "finished: " + run.Outcome
	}
	return string(run.Status)
}

// manyExits is where the text leaves the ways that tool calls take to --json.
const manyExits = 8

func (a *app) printStatus(view runner.View, conditions bool) error {
	run := view.Run
	fmt.Fprintf(a.stdout, "%s  %s  %s\n", bold(place(run)), standing(run), faint("run "+run.ID+a.describeOwner(view.Summary)))
	printLines(a.stdout, a.whichProject(view.Project))
	for _, frame := range run.Frames {
		vars, err := engine.ReadVars(frame.Vars, view.World)
		if err != nil {
			return err
		}
		declared := view.Program.Flow(frame.Flow)
		vars = unlikeDefaults(vars, declared.Vars)
		// Only a module's var has a dot in its name.
		maps.DeleteFunc(vars, func(name string, _ any) bool { return !conditions && strings.Contains(name, ".") })
		values := describeValues(unlikeDefaults(frame.Params, declared.Params)) + " " + describeValues(vars)
		if values = text.Line(values, logLineBytes); values != "" {
			fmt.Fprintln(a.stdout, faint("  "+frame.Flow+": "+values))
		}
	}
	if progress := a.progress(view); progress != "" {
		fmt.Fprintf(a.stdout, "\n%s\n", progress)
	}
	if run.Over() {
		return nil
	}
	if question := run.Turn.Question; question != "" {
		fmt.Fprintf(a.stdout, "\nThe agent asks: %s\n", question)
	}
	if instructions := engine.Instructions(view.Program, run, view.World); instructions != "" {
		fmt.Fprintf(a.stdout, "\n%s\n", instructions)
	}
	// That a nested flow has not ended is plain from the first line.
	exits := slices.DeleteFunc(engine.Exits(view.Program, run, view.World), func(exit engine.Exit) bool {
		return strings.HasPrefix(exit.Event, flow.FlowPrefix)
	})
	if len(exits) > manyExits {
		exits = slices.DeleteFunc(exits, func(exit engine.Exit) bool {
			return strings.HasPrefix(exit.Event, flow.HookPrefix) && exit.Event != flow.Stop
		})
	}
	if len(exits) > 0 {
		fmt.Fprintln(a.stdout, "\nWays out:")
	}
	for _, exit := range exits {
		if !conditions {
			exit.Why = exit.WhyInWords()
		}
		a.printExit(exit)
	}
	return nil
}

// whichProject names the project, unless it can only be the caller's folder.
func (a *app) whichProject(project string) string {
	if outer := runner.MainProject(filepath.Dir(project)); outer != "" && outer != project {
		return fmt.Sprintf("  project %s, inside %s", project, outer)
	}
	if project != a.runner.Dir {
		return "  project " + project
	}
	return ""
}

func (a *app) printExit(exit engine.Exit) {
	mark := yellow("?   ")
	if exit.Open != nil && *exit.Open {
		mark = green("open")
	} else if exit.Open != nil {
		mark = red("shut")
	}
	way := exit.How
	if exit.To != "" {
		way += " -> " + exit.To
	}
	if exit.Label != "" {
		way += ", when " + exit.Label
	}
	fmt.Fprintf(a.stdout, "  %s  %s\n", mark, way)
	if exit.Why != "" {
		fmt.Fprintln(a.stdout, text.Indent(exit.Why, "        "))
	}
}

func (a *app) describeOwner(summary runner.Summary) string {
	switch {
	case summary.Run.Over() || summary.Session != "" && summary.Session == a.runner.Session:
		return ""
	case summary.Lapsed:
		return ", lapsed"
	case summary.Session == "":
		return ", waiting for a session"
	case summary.SessionEnded:
		return ", its session has ended"
	}
	return ", held by session " + summary.Session
}

func unlikeDefaults(values map[string]any, declared []flow.Declaration) map[string]any {
	unlike := maps.Clone(values)
	for _, declaration := range declared {
		if reflect.DeepEqual(values[declaration.Name], declaration.Default.Data) {
			delete(unlike, declaration.Name)
		}
	}
	return unlike
}

func describeValues(values map[string]any) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, name+"="+dynamic.Brief(values[name]))
	}
	return strings.Join(pairs, " ")
}
