package cli

import (
	"errors"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"
)

func (a *app) runsCommand() *cli.Command {
	return &cli.Command{
		Name:        "runs",
		Usage:       "list the project's runs, oldest first",
		Description: "Example:\n  flowgate runs",
		Flags:       []cli.Flag{jsonFlag()},
		Action:      a.runs,
	}
}

type listedRunJSON struct {
	runJSON
	Started time.Time `json:"started"`
	Updated time.Time `json:"updated"`
}

func (a *app) runs(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	runs, unreadable := a.runner.Runs()
	if c.Bool("json") {
		listed := make([]listedRunJSON, len(runs))
		for i, run := range runs {
			listed[i] = listedRunJSON{runJSON: newRunJSON(run), Started: run.Started, Updated: run.Updated}
		}
		return errors.Join(a.printJSON(listed), unreadable)
	}
	if len(runs) == 0 && unreadable == nil {
		fmt.Fprintln(a.stdout, "No runs yet.")
		return nil
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RUN\tSTARTED\tWHERE\tSTATUS")
	for _, run := range runs {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s%s\n", run.Run.ID, run.Started.Local().Format("2006-01-02 15:04"),
			place(run.Run), standing(run.Run), a.describeOwner(run))
	}
	return errors.Join(table.Flush(), unreadable)
}
