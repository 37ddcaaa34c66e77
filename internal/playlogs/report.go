package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/flowgate/flowgate/internal/sessionlog"
	"github.com/flowgate/flowgate/internal/text"
)

// report prints each interruption, and then the figures.
func report(out io.Writer, turns []*turn, counts sessionlog.Counts) {
	var editing, other tally
	var suiteRuns, contextBytes []int
	for _, t := range turns {
		group, label := &other, "no edit"
		if t.edits {
			group, label = &editing, "edits"
			suiteRuns, contextBytes = append(suiteRuns, t.suiteRuns), append(contextBytes, t.contextBytes)
		}
		group.turns++
		group.interrupted += min(len(t.interruptions), 1)
		group.interruptions += len(t.interruptions)
		for _, interruption := range t.interruptions {
			fmt.Fprintf(out, "%s (%s)\n%s\n\n", t.name, label, text.Indent(interruption, "  "))
		}
	}
	fmt.Fprintf(out, "log lines: %d (%d damaged, %d unknown); repeats dropped: %d\n", counts.Lines, counts.Damaged, counts.Unknown, counts.Repeated)
	fmt.Fprintf(out, "turns: %d\nturns that edit: %s\nother turns: %s\n", len(turns), editing, other)
	fmt.Fprintf(out, "suite runs per editing turn: %s\ncontext bytes per editing turn: %s\n", spread(suiteRuns), spread(contextBytes))
}

type tally struct{ turns, interrupted, interruptions int }

func (t tally) String() string {
	share := 100 * float64(t.interrupted) / float64(max(t.turns, 1))
	return fmt.Sprintf("%d; interrupted: %d (%.1f%%), by %s", t.turns, t.interrupted, share, text.Count(t.interruptions, "interruption"))
}

func spread(values []int) string {
	if len(values) == 0 {
		return "none"
	}
	slices.Sort(values)
	return fmt.Sprintf("median %d, maximum %d", values[len(values)/2], values[len(values)-1])
}
