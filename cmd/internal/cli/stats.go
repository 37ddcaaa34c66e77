package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/cmd/internal/stats"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) statsCommand() *cli.Command {
	return &cli.Command{
		Name:  "stats",
		Usage: "count which gates fire, which get waived, and what they cost",
		Description: "It reads this checkout's journals: runs by outcome, refusals by rule and guard, the\n" +
			"person's overrides, notes, and the time that agents waited for commands.\n\n" +
			"Example:\n  flowgate stats --since 7d",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "since", Usage: "count only since `WHEN`: an age such as 12h, 7d or 4w, or a date such as 2026-01-31"},
			jsonFlag(),
		},
		Action: a.stats,
	}
}

func (a *app) stats(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	var since time.Time
	if c.IsSet("since") {
		var known bool
		if since, known = moment(c.String("since"), time.Now()); !known {
			return fmt.Errorf("--since %q: give an age such as 12h, 7d or 4w, or a date such as 2026-01-31", c.String("since"))
		}
	}
	report, unreadable := new(stats.Counter).Count(a.runner, since)
	if c.Bool("json") {
		return errors.Join(a.printJSON(report), unreadable)
	}
	a.printStats(report)
	return unreadable
}

// moment reads a date, or an age before now.
func moment(when string, now time.Time) (at time.Time, known bool) {
	if date, err := time.ParseInLocation(time.DateOnly, when, time.Local); err == nil {
		return date, true
	}
	age, known := text.Age(when)
	return now.Add(-age), known
}

func (a *app) printStats(r stats.Report) {
	headline := text.Count(r.Runs.Total, "run")
	if !r.Since.IsZero() {
		headline += " since " + r.Since.Local().Format("2006-01-02 15:04")
	}
	if r.Idle > 0 {
		headline += fmt.Sprintf(", and %d more in which no change was seen", r.Idle)
	}
	fmt.Fprintln(a.stdout, bold(headline+"."))
	printTable(a, "FLOW\tRUNS\tPASS\tPASS WITH NOTES\tPARTIAL\tFAIL\tABORTED\tOPEN\tWAITED", r.Flows, func(f stats.FlowRuns) []any {
		return []any{f.Flow, f.Total, f.Pass, f.PassWithNotes, f.Partial, f.Fail, f.Aborted, f.Open, roughly(f.Waited)}
	})
	if len(r.Gates) == 0 {
		fmt.Fprintln(a.stdout, "\nNo gate has fired.")
	}
	printTable(a, "GATE\tREFUSED\tASKED\tWARNED\tLET THROUGH\tOVERRIDDEN", r.Gates, func(g stats.GateCount) []any {
		return []any{g.Gate, g.Refused, g.Asked, g.Warned, g.LetThrough, g.Overridden}
	})
	explained := slices.DeleteFunc(slices.Clone(r.Gates), func(g stats.GateCount) bool { return g.LastSaid == "" })
	printTable(a, "GATE\tLAST SAID", explained, func(g stats.GateCount) []any { return []any{g.Gate, g.LastSaid} })
	counted := func(c stats.Count) []any { return []any{c.Name, c.Count} }
	printTable(a, "OVERRIDE\tTIMES", r.Overrides, counted)
	const mostNotes = 20
	printTable(a, "NOTE\tRUNS", r.Notes[:min(len(r.Notes), mostNotes)], counted)
	if more := len(r.Notes) - mostNotes; more > 0 {
		fmt.Fprintf(a.stdout, "and %d more; --json has them all\n", more)
	}
	waits := r.Waits
	if len(waits) > 1 {
		r.Waited.Command = "in all"
		waits = append(waits, r.Waited)
	}
	printTable(a, "THE AGENT WAITED FOR\tTIMES\tTOTAL\tMEDIAN\tLONGEST", waits, func(w stats.Wait) []any {
		return []any{w.Command, w.Count, roughly(w.Total), roughly(w.Median), roughly(w.Longest)}
	})
}

// printTable prints a blank line and a table, unless there is no row. Its cells stay text.
func printTable[Row any](a *app, heading string, rows []Row, cells func(Row) []any) {
	const mostCellBytes = 70
	if len(rows) == 0 {
		return
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\n"+heading)
	for _, row := range rows {
		var line []string
		for _, cell := range cells(row) {
			line = append(line, text.Line(text.Printable(fmt.Sprint(cell)), mostCellBytes))
		}
		fmt.Fprintln(table, strings.Join(line, "\t"))
	}
	_ = table.Flush() // Nobody is left to tell if the output is closed.
}

func roughly(millis int64) time.Duration {
	waited := time.Duration(millis) * time.Millisecond
	switch {
	case waited >= time.Minute:
		return waited.Round(time.Second)
	case waited >= time.Second:
		return waited.Round(time.Second / 10)
	}
	return waited
}
