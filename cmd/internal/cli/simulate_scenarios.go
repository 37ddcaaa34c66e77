package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
	"github.com/flowgate/flowgate/internal/text"
)

type scenariosJSON struct {
	Passed    bool           `json:"passed"`
	Scenarios []sim.Result   `json:"scenarios"`
	Coverage  []sim.Coverage `json:"coverage,omitempty"`
}

func (a *app) playScenarios(c *cli.Context) error {
	scenarios, err := a.loadScenarios(c.Args().Slice())
	if err != nil {
		return err
	}
	report := scenariosJSON{Passed: true}
	for _, scenario := range scenarios {
		result := scenario.Play()
		report.Scenarios, report.Passed = append(report.Scenarios, result), report.Passed && result.Passed
	}
	if c.Bool("coverage") {
		report.Coverage = sim.Cover(report.Scenarios)
	}
	if c.Bool("json") {
		err = a.printJSON(report)
	} else {
		a.printResults(report.Scenarios, c.Bool("quiet") || c.Bool("coverage"))
		a.printCoverage(report.Coverage)
	}
	if err == nil && !report.Passed {
		return errRefused
	}
	return err
}

// loadScenarios reports the problems of all the files at once.
func (a *app) loadScenarios(arguments []string) ([]*sim.Scenario, error) {
	var scenarios []*sim.Scenario
	var problems []string
	var cache sim.Cache
	for _, argument := range arguments {
		files, err := a.scenarioFiles(argument)
		if err != nil {
			problems = append(problems, err.Error())
		}
		for _, file := range files {
			data, err := sim.ReadFile(a.path(file))
			var scenario *sim.Scenario
			if err == nil {
				scenario, err = cache.Read(filepath.ToSlash(file), data, a.loaderFor(a.path(file)))
			}
			if err == nil {
				scenarios = append(scenarios, scenario)
			} else if !slices.Contains(problems, err.Error()) {
				problems = append(problems, err.Error())
			}
		}
	}
	if len(problems) > 0 {
		return nil, errors.New(strings.Join(problems, "\n"))
	}
	return scenarios, nil
}

// scenarioFiles names files as the argument does. In a folder it passes over
// YAML that is something else, such as flows and the config.
func (a *app) scenarioFiles(argument string) ([]string, error) {
	if info, err := os.Stat(a.path(argument)); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", argument, errors.Unwrap(err))
	} else if !info.IsDir() {
		return []string{argument}, nil
	}
	var files []string
	err := fs.WalkDir(os.DirFS(a.path(argument)), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !slices.Contains([]string{".yaml", ".yml"}, filepath.Ext(name)):
			return nil
		}
		file := filepath.Join(argument, name)
		data, err := sim.ReadFile(a.path(file))
		if filepath.Base(filepath.Dir(a.path(file))) == "scenarios" || sim.IsScenario(data) {
			files = append(files, file)
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no scenario; `flowgate simulate -i FLOW` can write one", argument)
	}
	return files, err
}

// loaderFor finds flows in the project that holds a file, or else in the caller's.
func (a *app) loaderFor(file string) flow.Loader {
	holder := *a.runner
	holder.Dir = filepath.Dir(file)
	if info, err := os.Stat(filepath.Join(holder.Root(), ".flowgate")); err == nil && info.IsDir() {
		return holder.Loader()
	}
	return a.runner.Loader()
}

func (a *app) printResults(results []sim.Result, quiet bool) {
	failed := 0
	for _, result := range results {
		steps, verdict := result.Steps, green("ok")
		if !result.Passed {
			failed, verdict = failed+1, red("FAIL")
		} else if quiet {
			continue
		}
		if quiet {
			steps = steps[len(steps)-1:]
		}
		fmt.Fprintln(a.stdout, bold(result.File))
		for _, played := range steps {
			title, rows, _ := strings.Cut(played.String(), "\n")
			fmt.Fprintf(a.stdout, "%s %s\n", faint(fmt.Sprintf("%4d", played.Pos.Line)), bold(title))
			if rows != "" {
				fmt.Fprintln(a.stdout, text.Indent(strings.TrimSuffix(rows, "\n"), "     "))
			}
			for _, failure := range played.Failures {
				fmt.Fprintln(a.stdout, red(failure.String()))
			}
		}
		fmt.Fprintf(a.stdout, "%s %s\n\n", verdict, result.File)
	}
	if failed == 0 {
		fmt.Fprintln(a.stdout, green(text.Count(len(results), "scenario")+" passed."))
	} else {
		fmt.Fprintln(a.stdout, red(fmt.Sprintf("%d of %s failed.", failed, text.Count(len(results), "scenario"))))
	}
}

func (a *app) printCoverage(all []sim.Coverage) {
	for _, c := range all {
		fmt.Fprintf(a.stdout, "%s: %d of %s and %d of %s reached.\n", bold(c.Flow),
			c.States.Reached, text.Count(c.States.Total, "state"), c.Transitions.Reached, text.Count(c.Transitions.Total, "transition"))
		for _, gap := range slices.Concat(c.States.Missed, c.Transitions.Missed) {
			fmt.Fprintf(a.stdout, "%s: %s %s\n", gap.Pos, yellow("not reached:"), gap.What)
		}
		for _, gap := range c.Guards.Missed {
			fmt.Fprintf(a.stdout, "%s: %s %s\n", gap.Pos, yellow("never false:"), gap.What)
		}
	}
}
