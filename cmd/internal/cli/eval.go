package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/internal/dynamic"
)

func (a *app) evalCommand() *cli.Command {
	return &cli.Command{
		Name:      "eval",
		Usage:     "print the value of an expression as JSON",
		ArgsUsage: "EXPR",
		Description: "It sees the names of the active run, if there is one, and needs neither a run nor `init`.\n\n" +
			"Example:\n  flowgate eval 'checklist(\"TODO.md\").open'\n  flowgate eval --check 'command(\"lint\").ok'",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "check", Usage: "exit 1 unless the value is true", DisableDefaultText: true},
			dryRunFlag(),
		},
		Action: a.eval,
	}
}

func (a *app) eval(c *cli.Context) error {
	if err := wantOperands(c, 1, anyNumber); err != nil {
		return err
	}
	value, err := a.runner.Eval(strings.Join(c.Args().Slice(), " "))
	a.clearProgress()
	if err != nil {
		return err
	}
	held, isBool := value.(bool)
	if c.Bool("check") && !isBool {
		return fmt.Errorf("--check needs true or false, and the value is %s", dynamic.Brief(value))
	}
	if err := a.printJSON(value); err != nil || held || !c.Bool("check") {
		return err
	}
	return errRefused
}
