package cli

import (
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/cmd/internal/replay"
	"github.com/flowgate/flowgate/internal/sessionlog"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) printReplay(r replayJSON) {
	through := "no flow"
	if r.Flow != "" {
		through = "the flow " + r.Flow
	}
	rules := text.Count(r.Rules, "rule")
	if r.builtIn > 0 {
		rules += fmt.Sprintf(" (%d built in)", r.builtIn)
	}
	fmt.Fprintf(a.stdout, "Played %s through %s and %s. Nothing was run or changed.\n",
		text.Count(r.Sessions, "session"), through, rules)
	fmt.Fprintln(a.stdout, bold(fmt.Sprintf("Interrupted: %s, and %s that edit.", share(r.Turns), share(r.EditingTurns))))

	printTable(a, "GATE\tREFUSED\tASKED\tWARNED\tLET THROUGH\tTURNS", r.Gates, func(g replay.Gate) []any {
		return []any{g.Gate, g.Refused, g.Asked, g.Warned, g.LetThrough, g.Turns}
	})
	if len(r.Silent) > 0 {
		fmt.Fprintln(a.stdout, "\nNever fired: "+strings.Join(r.Silent, ", "))
	}
	for _, gate := range r.Gates {
		if len(gate.Examples) > 0 {
			fmt.Fprintln(a.stdout, "\n"+bold(text.Escape(gate.String())))
		}
		for _, example := range gate.Examples {
			fmt.Fprintf(a.stdout, "  %s: %s\n", strings.ReplaceAll(string(example.Effect), "_", " "), text.Escape(example.What))
			if example.Why != "" {
				fmt.Fprintln(a.stdout, "    "+text.Escape(example.Why))
			}
			fmt.Fprintln(a.stdout, "    "+faint(fmt.Sprintf("%s:%d", text.Printable(example.File), example.Line)))
		}
	}
	printTable(a, "NOT JUDGED, AND TAKEN TO BE FINE\tTURNS\tMATTERS TO", r.NotJudged, func(u replay.Unknown) []any {
		return []any{u.Name, u.Count, u.MattersTo}
	})

	if lines := r.Lines; lines.Damaged+lines.Unknown > 0 {
		fmt.Fprintf(a.stdout, "\nSkipped %d damaged and %d unknown of %s. The first is %s.\n",
			lines.Damaged, lines.Unknown, text.Count(lines.Total, "line"), text.Printable(lines.FirstSkipped))
	}
	if len(r.Skipped) > 0 {
		fmt.Fprintf(a.stdout, "\nSkipped %s:\n  %s\n", text.Count(len(r.Skipped), "file"), strings.Join(describeSkipped(r.Skipped), "\n  "))
	}
	fmt.Fprintln(a.stdout, "\nAfter a refusal the real agent would have gone another way. The replay goes on with\n"+
		"what the log recorded, so the refusals that follow one may never have happened.")
}

func share(turns replay.Turns) string {
	return fmt.Sprintf("%d of %s (%.1f%%)", turns.Interrupted, text.Count(turns.Total, "turn"), 100*float64(turns.Interrupted)/float64(max(turns.Total, 1)))
}

func describeSkipped(skipped []sessionlog.Skipped) []string {
	const mostShown = 5
	var lines []string
	for _, file := range skipped[:min(len(skipped), mostShown)] {
		lines = append(lines, text.Printable(file.Path+": "+file.Why))
	}
	if more := len(skipped) - mostShown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return lines
}
