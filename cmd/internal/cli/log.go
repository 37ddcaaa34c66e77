package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) logCommand() *cli.Command {
	return &cli.Command{
		Name:  "log",
		Usage: "print the run's journal",
		Description: "With no active run it prints the latest. The scenario format replays the run in\n" +
			"`flowgate simulate`.\n\nExample:\n  flowgate log --format markdown",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Value: "text", Usage: "`FORMAT`: text, json, markdown or scenario"},
			&cli.BoolFlag{Name: "rules", Usage: "print what the standing rules refused, with a run or none", DisableDefaultText: true},
		},
		Action: a.log,
	}
}

func (a *app) log(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	if c.Bool("rules") {
		return a.logRules(c.String("format"))
	}
	printers := map[string]func(runner.View) error{
		"text": a.logText, "json": a.logJSON, "markdown": a.logMarkdown, "scenario": a.logScenario,
	}
	printer, known := printers[c.String("format")]
	if !known {
		return fmt.Errorf("there is no format %q; choose from text, json, markdown and scenario", c.String("format"))
	}
	view, err := a.runner.View()
	if errors.Is(err, runner.ErrNoRun) && c.String("format") == "json" {
		return a.printJSON([]runner.Entry{})
	}
	if errors.Is(err, runner.ErrNoRun) && a.hasRules() && c.String("format") == "text" {
		return a.logRules("text")
	}
	if err != nil {
		return err
	}
	printLines(a.stderr, view.Notice)
	return printer(view)
}

func (a *app) logText(view runner.View) error {
	fmt.Fprintf(a.stdout, "%s  %s\n", bold("run "+view.Run.ID), standing(view.Run))
	return view.Journal(func(entry runner.Entry, after engine.Run) error {
		a.printEntry(entry, after)
		return nil
	})
}

func (a *app) printEntry(entry runner.Entry, after engine.Run) {
	fmt.Fprintf(a.stdout, "%s  %s\n", faint(entry.Time.Local().Format(time.DateTime)), describeEvent(entry.Event))
	for _, result := range describeResults(entry, after) {
		fmt.Fprintln(a.stdout, "    "+result)
	}
}

func (a *app) logMarkdown(view runner.View) error {
	fmt.Fprintf(a.stdout, "# Run %s\n\n%s, %s.\n\n| Time | Event | Result |\n|---|---|---|\n",
		markdownText(view.Run.ID), markdownText(place(view.Run)), standing(view.Run))
	return view.Journal(func(entry runner.Entry, after engine.Run) error {
		results := describeResults(entry, after)
		for i, result := range results {
			results[i] = markdownText(result)
		}
		_, err := fmt.Fprintf(a.stdout, "| %s | %s | %s |\n",
			entry.Time.Local().Format(time.DateTime), markdownText(describeEvent(entry.Event)), strings.Join(results, "<br>"))
		return err
	})
}

// logJSON prints an array with an entry a line, without holding them all.
func (a *app) logJSON(view runner.View) error {
	separator := "["
	err := view.Journal(func(entry runner.Entry, _ engine.Run) error {
		_, err := fmt.Fprintf(a.stdout, "%s\n%s", separator, dynamic.JSON(entry))
		separator = ","
		return err
	})
	fmt.Fprintln(a.stdout, "\n]")
	return err
}

const logLineBytes = 200

func describeEvent(event engine.Event) string {
	const mostPaths = 5
	words := []string{event.Name, event.Source, event.Tool}
	switch {
	case len(event.Writes) == 0 && len(event.Reads) > 0 && event.Command == "":
		words = append(words, text.List(event.Reads, mostPaths))
	case len(event.Writes) > 0:
		words = append(words, text.List(event.Writes, mostPaths))
	case event.Command != "":
		words = append(words, event.Command)
	case event.Text+event.Task != "":
		words = append(words, dynamic.Brief(event.Text+event.Task))
	}
	words = append(words, describeValues(event.Data))
	if event.Agent != "" {
		words = append(words, "by "+event.Agent)
	}
	if event.Human {
		words = append(words, "by the person")
	}
	return text.Line(strings.Join(words, " "), logLineBytes)
}

func describeResults(entry runner.Entry, after engine.Run) []string {
	outcome := entry.Outcome
	var results []string
	for _, name := range slices.Sorted(maps.Keys(entry.Read.Commands)) {
		results = append(results, fmt.Sprintf("command %s: exit %d", name, entry.Read.Commands[name].Code))
	}
	for _, name := range slices.Sorted(maps.Keys(entry.Read.Tests)) {
		results = append(results, strings.TrimSpace("tests "+name)+": "+entry.Read.Tests[name].Status)
	}
	results = append(results, outcome.Actions...)
	if len(entry.Set) > 0 {
		results = append(results, "set "+describeValues(entry.Set))
	}
	for _, move := range outcome.Moves {
		results = append(results, describeMove(move))
	}
	for _, warning := range outcome.Warnings {
		results = append(results, "warned by "+warning.Rule)
	}
	switch {
	case outcome.Decision == engine.Refuse:
		results = append(results, "refused"+refuser(outcome.Refusal)+": "+unsigned(outcome.Reason))
	case outcome.Decision == engine.Confirm:
		results = append(results, "left to the person: "+unsigned(outcome.Reason))
	case outcome.LetThrough != "":
		results = append(results, "let through unfinished: "+outcome.LetThrough+rulesOf(outcome.Refusal, "; not kept: "))
	case after.Status == engine.Finished && len(outcome.Moves) > 0:
		results = append(results, standing(after))
	}
	for i, result := range results {
		results[i] = text.Line(result, logLineBytes)
	}
	return results
}

// refuser names the guard or the rule behind a refusal, if the journal has one.
func refuser(refusal *engine.Refusal) string {
	if names := rulesOf(refusal, " by "); names != "" {
		return names
	}
	if refusal == nil || refusal.Guard == "" && refusal.Rule == "" {
		return ""
	}
	return " by " + cmp.Or(refusal.Guard, refusal.Rule)
}

// markdownText keeps a prompt or a path from becoming markup, a link or a cell's end.
func markdownText(plain string) string {
	var escaped strings.Builder
	for _, r := range plain {
		if strings.ContainsRune("\\`*_[]<>|&~#!$@", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
