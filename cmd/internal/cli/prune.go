package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) pruneCommand() *cli.Command {
	return &cli.Command{
		Name:  "prune",
		Usage: "end lapsed runs, and remove stored files that nothing needs",
		Description: "An open run lapses after a week with no step. Journals are kept, unless --older-than or\n" +
			"keep_runs in the config says otherwise. No file of the project is touched.\n\n" +
			"Example:\n  flowgate prune --older-than 90d --dry-run",
		Flags: []cli.Flag{
			dryRunFlag(),
			&cli.StringFlag{Name: "older-than", Usage: "also delete the runs that ended more than `AGE` ago, such as 90d or 12w; 0 for all"},
		},
		Action: a.prune,
	}
}

func (a *app) prune(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	if c.IsSet("run") {
		return errors.New("prune acts on the whole project, so it takes no --run")
	}
	var endedBefore time.Time
	if c.IsSet("older-than") {
		age, ok := text.Age(c.String("older-than"))
		if !ok {
			return fmt.Errorf("--older-than %q: give an age with its unit, such as 12h, 90d or 12w", c.String("older-than"))
		}
		endedBefore = time.Now().Add(-age)
	}
	pruned, err := a.runner.Prune(endedBefore)
	a.printAborted(pruned.Aborted, ", which has lapsed")
	switch removed := describePruned(pruned); {
	case len(removed) == 0:
		fmt.Fprintln(a.stdout, "Nothing to remove.")
	case a.runner.DryRun:
		fmt.Fprintf(a.stdout, "Would remove %s:\n  %s\n", describeBytes(pruned.Bytes), strings.Join(removed, "\n  "))
	default:
		fmt.Fprintf(a.stdout, "Removed %s:\n  %s\n", describeBytes(pruned.Bytes), strings.Join(removed, "\n  "))
	}
	if pruned.EndedRuns > 0 && endedBefore.IsZero() {
		fmt.Fprintf(a.stdout, "Kept: the journals of %s. --older-than AGE deletes old ones.\n", text.Count(pruned.EndedRuns, "ended run"))
	}
	if pruned.OpenRuns > 0 {
		fmt.Fprintf(a.stdout, "Kept: %s with a step in the last week. `flowgate abort --all` ends every open run.\n", text.Count(pruned.OpenRuns, "open run"))
	}
	return err
}

func describePruned(pruned runner.Pruned) (lines []string) {
	add := func(count int, noun, format string) {
		if count > 0 {
			lines = append(lines, fmt.Sprintf(format, text.Count(count, noun)))
		}
	}
	add(pruned.Journals, "ended run", "the journals of %s")
	add(pruned.Compacted, "ended run", "the working files of %s")
	add(pruned.Sessions, "past session", "what the rules kept for %s")
	add(pruned.Pins, "unused pin", "%s (a run's copy of its flow)")
	add(pruned.OldItems, "old item", "%s: test results, copies of files and notes")
	return lines
}

func describeBytes(size int64) string {
	if size >= 1e6 {
		return fmt.Sprintf("%.1f MB", float64(size)/1e6)
	}
	return fmt.Sprintf("%d kB", (size+999)/1000)
}
