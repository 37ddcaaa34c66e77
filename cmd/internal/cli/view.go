package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/internal/release"
)

const viewerName = "flowgate-view"

// SVGCommand has flowgate-view turn the DOT on its input into SVG.
const SVGCommand = "__svg"

func (a *app) viewCommand() *cli.Command {
	return &cli.Command{
		Name:      "view",
		Usage:     "open a page that shows runs as they go, draws flows and lets you try them",
		ArgsUsage: "[FLOW or SCENARIO]",
		Description: "With no operand it shows the latest run. The page is served on this computer alone until you\n" +
			"press Ctrl-C, and can change nothing. It needs the program flowgate-view.\n\n" +
			"Example:\n  flowgate view\n  flowgate view tdd --out tdd.html",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write one self-contained page to `FILE`, and serve nothing"},
			&cli.UintFlag{Name: "port", Usage: "listen on this `PORT` of 127.0.0.1", DefaultText: "any free one"},
			&cli.BoolFlag{Name: "no-browser", Usage: "only print the page's address", DisableDefaultText: true},
		},
		Action: a.startViewer,
	}
}

// startViewer hands the command to flowgate-view, so that this binary needs no web server.
func (a *app) startViewer(c *cli.Context) error {
	if err := wantOperands(c, 0, 1); err != nil {
		return err
	}
	viewer, err := findViewer()
	if err != nil {
		return fmt.Errorf("the page is served by %s, which is neither beside flowgate nor on the PATH. Get it with\n  %s\n"+
			"or take it from the archive that flowgate came in", viewerName, installViewer())
	}
	args := []string{viewer, "-C", a.runner.Dir}
	for _, name := range []string{"run", "out", "port", "no-browser"} {
		if c.IsSet(name) {
			args = append(args, fmt.Sprintf("--%s=%v", name, c.Value(name)))
		}
	}
	args = slices.Concat(args, []string{"--"}, c.Args().Slice())
	if runtime.GOOS != "windows" {
		// In place of this process, so that whoever ends the command ends the server.
		return fmt.Errorf("cannot start %s: %w", viewer, syscall.Exec(viewer, args, os.Environ()))
	}
	child := exec.Command(viewer, args[1:]...)
	child.Stdout, child.Stderr = unescaped(a.stdout), unescaped(a.stderr)
	err = child.Run()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		os.Exit(exit.ExitCode())
	}
	return err
}

// findViewer prefers the one beside this program, which is of the same release.
func findViewer() (string, error) {
	if self, err := os.Executable(); err == nil {
		target, _ := filepath.EvalSymlinks(self)
		for _, program := range []string{cmp.Or(target, self), self} {
			if viewer, err := exec.LookPath(filepath.Join(filepath.Dir(program), viewerName)); err == nil {
				return viewer, nil
			}
		}
	}
	return exec.LookPath(viewerName)
}

func installViewer() string {
	version := "latest"
	if own := release.Flowgate(); own != "" {
		version = "v" + strings.TrimPrefix(own, "v")
	}
	return "go install github.com/flowgate/flowgate/cmd/" + viewerName + "@" + version
}
