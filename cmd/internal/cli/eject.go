package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/schemas"
)

const (
	ejectedHeader = "# yaml-language-server: $schema=../schemas/%s.json\n" +
		"# This project's own copy: upgrades of flowgate leave it alone. Check edits with `flowgate validate`.\n"
)

func (a *app) ejectCommand() *cli.Command {
	return &cli.Command{
		Name:      "eject",
		Usage:     "copy a flow into .flowgate/flows, to edit it",
		ArgsUsage: "FLOW",
		Description: "The copy takes the original's place, also inside other flows. For a small change, a flow\n" +
			"with `extends` is shorter and keeps up with the original.\n\n" +
			"Example:\n  flowgate eject checklist --as chores",
		Flags:  []cli.Flag{&cli.StringFlag{Name: "as", Usage: "give the copy this `NAME`, and leave the original in use"}, moduleFlag(), dryRunFlag()},
		Action: a.eject,
	}
}

func (a *app) eject(c *cli.Context) error {
	if err := wantOperands(c, 1, 1); err != nil {
		return err
	}
	name := a.flowOperand(c.Args().First())
	a.settle()
	loader := a.runner.Loader()
	kind, copyOf := "flow", loader.Copy
	if c.Bool("module") {
		kind, copyOf = "module", loader.CopyModule
	}
	path, content, err := copyOf(name, c.String("as"))
	if err != nil {
		return err
	}
	target, schemaTarget := filepath.Join(loader.Root, path), filepath.Join(loader.Root, ".flowgate", "schemas", kind+".json")
	if _, err := os.Lstat(target); err == nil {
		fmt.Fprintf(a.stderr, "flowgate: %s is there already; edit it, remove it, or name a new copy with --as\n", a.shortPath(target))
		return errRefused
	}
	if err := a.createFile(target, []byte(fmt.Sprintf(ejectedHeader, kind)+content)); err != nil {
		return err
	}
	if _, err := os.Lstat(schemaTarget); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	schema, _ := schemas.Read(kind)
	return a.createFile(schemaTarget, schema)
}

// createFile never replaces a file, nor leaves half of one.
func (a *app) createFile(path string, content []byte) error {
	if a.runner.DryRun {
		fmt.Fprintln(a.stdout, "Would write "+a.shortPath(path))
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	fmt.Fprintln(a.stdout, "Wrote "+a.shortPath(path))
	return nil
}
