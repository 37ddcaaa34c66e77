package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
)

func (a *app) validateCommand() *cli.Command {
	return &cli.Command{
		Name:      "validate",
		Usage:     "find every problem in flows, rules, the config and scenarios",
		ArgsUsage: "[FLOW or FILE or FOLDER]...",
		Description: "With no operand it checks all of the project's. It runs no command, prints nothing when\n" +
			"all is well, and exits 1 if there is an error.\n\n" +
			"Example:\n  flowgate validate --format github",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Value: "text", Usage: "`FORMAT` of the findings: text, json or github"},
			&cli.BoolFlag{Name: "strict", Usage: "exit 1 for warnings too", DisableDefaultText: true},
		},
		Action: a.validate,
	}
}

func (a *app) validate(c *cli.Context) error {
	printFindings, known := map[string]func([]flow.Diagnostic) error{
		"text": a.printDiagnostics, "json": a.printDiagnosticsJSON, "github": a.printAnnotations,
	}[c.String("format")]
	if !known {
		return fmt.Errorf("--format is text, json or github, not %q", c.String("format"))
	}
	// Nearly all that a check allocates is in use until its end, so collecting is waste.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(512 << 20)
	v := validation{app: a, home: a.runner.Loader(), flows: map[string][]string{}}
	if c.NArg() == 0 {
		if _, err := os.Stat(filepath.Join(v.home.Root, ".flowgate")); err != nil && !a.runner.InProject() {
			return errors.New("there is no .flowgate folder here or above; name a flow or a file to check")
		}
		v.checkProject(v.home)
	}
	for _, operand := range c.Args().Slice() {
		v.checkOperand(operand)
	}
	found := v.finish()
	if err := errors.Join(append(v.unreadable, printFindings(found))...); err != nil {
		return err
	}
	if slices.ContainsFunc(found, func(d flow.Diagnostic) bool { return !d.Warning || c.Bool("strict") }) {
		return errRefused
	}
	return nil
}

// validation gathers the findings of one use of validate, which may span projects.
type validation struct {
	*app
	home flow.Loader
	// flows are checked together at the end, by project, since one may use
	// what another declares.
	flows      map[string][]string
	found      []flow.Diagnostic
	unreadable []error
	scenarios  sim.Cache
}

func (v *validation) checkOperand(operand string) {
	path := v.path(operand)
	info, err := os.Stat(path)
	switch {
	case !flow.IsPath(operand) && (err != nil || slices.Contains(v.home.Names(), operand)):
		v.flows[v.home.Root] = append(v.flows[v.home.Root], operand)
	case err == nil && info.IsDir():
		if v.checkFolder(path) == 0 {
			v.unreadable = append(v.unreadable, fmt.Errorf("there is no .yaml file in %s", operand))
		}
	default:
		v.checkFile(path)
	}
}

// checkFolder counts the files and projects that it finds. Of a project only
// the .flowgate folder is checked: its other YAML is not ours.
func (v *validation) checkFolder(folder string) (count int) {
	err := filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		path = filepath.Clean(path)
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			if extension := filepath.Ext(path); extension == ".yaml" || extension == ".yml" {
				count++
				v.checkFile(path)
			}
		case path != folder && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		default:
			if info, err := os.Stat(filepath.Join(path, ".flowgate")); err == nil && info.IsDir() {
				count++
				v.checkProject(v.loaderAt(path))
				return fs.SkipDir
			}
		}
		return nil
	})
	v.unreadable = append(v.unreadable, err)
	return count
}

func (v *validation) checkProject(loader flow.Loader) {
	found, err := loader.Validate()
	v.add(loader, found, err)
	scenarios := filepath.Join(loader.Root, ".flowgate", "scenarios")
	if _, err := os.Stat(scenarios); err == nil {
		v.checkFolder(scenarios)
	}
}

// checkFile judges a file inside some .flowgate folder by that project's config and flows.
func (v *validation) checkFile(path string) {
	loader := v.home
	if end := strings.LastIndex(filepath.ToSlash(path), "/.flowgate/"); end >= 0 {
		loader = v.loaderAt(filepath.Clean(path[:end+1]))
	}
	if isScenarioFile(path) {
		found, err := v.scenarios.Validate(path, loader)
		v.add(loader, found, err)
	} else {
		v.flows[loader.Root] = append(v.flows[loader.Root], path)
	}
}

func isScenarioFile(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := sim.ReadFile(path)
	// Most flows can be told without being parsed a second time.
	if err != nil || bytes.Contains(data, []byte("\nstates:")) {
		return false
	}
	return sim.IsScenario(data) || strings.Contains(filepath.ToSlash(path), "/.flowgate/scenarios/")
}

func (v *validation) loaderAt(root string) flow.Loader {
	loader := v.home
	loader.Root = root
	return loader
}

// add names each file from the folder in which the command was given.
func (v *validation) add(loader flow.Loader, found []flow.Diagnostic, err error) {
	for _, d := range found {
		if !filepath.IsAbs(d.File) && !strings.HasPrefix(d.File, "<") {
			d.File = v.shortPath(filepath.Join(loader.Root, d.File))
		}
		v.found = append(v.found, d)
	}
	v.unreadable = append(v.unreadable, err)
}

func (v *validation) finish() []flow.Diagnostic {
	for root, targets := range v.flows {
		loader := v.loaderAt(root)
		found, err := loader.Validate(targets...)
		v.add(loader, found, err)
	}
	slices.SortFunc(v.found, func(a, b flow.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Col-b.Col, cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(v.found)
}

// shortPath is a path as the person would type it from where they are.
func (a *app) shortPath(path string) string {
	if relative, err := filepath.Rel(a.runner.Dir, path); err == nil {
		return filepath.ToSlash(relative)
	}
	return path
}
