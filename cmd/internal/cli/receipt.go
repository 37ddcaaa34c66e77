package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) receiptCommand() *cli.Command {
	return &cli.Command{
		Name:  "receipt",
		Usage: "print what was checked in a run, and what needs a look",
		Description: "It prints the latest run that has ended, or the notes so far of one under way.\n" +
			"Markdown is for a pull request. A receipt is a local record, and proves nothing to others.\n\n" +
			"Example:\n  flowgate receipt --format markdown",
		Flags:  []cli.Flag{&cli.StringFlag{Name: "format", Value: "text", Usage: "`FORMAT`: text, markdown or json"}},
		Action: a.receipt,
	}
}

// receiptJSON has every field, also when it is empty.
type receiptJSON struct {
	Run     string                 `json:"run"`
	Flow    string                 `json:"flow"`
	Status  engine.Status          `json:"status"`
	Outcome string                 `json:"outcome"`
	Files   int                    `json:"files"`
	Paths   []string               `json:"paths"`
	Tests   engine.TestSummary     `json:"tests"`
	Notes   []string               `json:"notes"`
	Branch  string                 `json:"branch"`
	Commits []engine.ReceiptCommit `json:"commits"`
}

func (a *app) receipt(c *cli.Context) error {
	if err := wantOperands(c, 0, 0); err != nil {
		return err
	}
	format := c.String("format")
	if format != "text" && format != "markdown" && format != "json" {
		return fmt.Errorf("there is no format %q; choose from text, markdown and json", format)
	}
	run, err := a.runner.Receipt()
	if errors.Is(err, runner.ErrNoRun) {
		fmt.Fprintln(a.stderr, "flowgate: there is no receipt yet. A run leaves one when it ends: have the agent change something\n"+
			"under the default flow, or begin a run with `flowgate start FLOW`.")
		return errRefused
	}
	if err != nil {
		return err
	}
	switch r := run.Receipt; format {
	case "json":
		return a.printJSON(receiptJSON{
			Run: run.ID, Flow: run.Frames[0].Flow, Status: run.Status, Outcome: run.Outcome, Files: r.Files, Paths: append([]string{}, r.Paths...),
			Tests: r.Tests, Notes: append([]string{}, r.Notes...), Branch: r.Branch, Commits: append([]engine.ReceiptCommit{}, r.Commits...),
		})
	case "markdown":
		fmt.Fprintf(a.stdout, "**flowgate: %s**\n\n", markdownText(receiptHeadline(run)))
		for _, note := range r.Notes {
			fmt.Fprintln(a.stdout, "- "+markdownText(note))
		}
		for _, detail := range receiptDetails(run) {
			fmt.Fprintf(a.stdout, "\n%s\n", strings.ReplaceAll(markdownText(detail), "\n  ", "\n- "))
		}
	default:
		fmt.Fprintln(a.stdout, bold("flowgate: "+receiptHeadline(run)))
		for _, note := range r.Notes {
			fmt.Fprintln(a.stdout, "  "+note)
		}
		fmt.Fprintln(a.stdout, "\n"+strings.Join(receiptDetails(run), "\n"))
	}
	return nil
}

func receiptHeadline(run engine.Run) string {
	switch run.Status {
	case engine.Finished:
		return run.Receipt.Headline(run.Outcome)
	case engine.Aborted:
		return run.Receipt.Headline(string(run.Status))
	}
	return run.Receipt.Headline("unfinished in " + place(run))
}

func receiptDetails(run engine.Run) []string {
	r := run.Receipt
	details := []string{"Run: " + run.ID}
	if r.Branch != "" {
		details = append(details, "Branch: "+r.Branch)
	}
	if len(r.Commits) > 0 {
		commits := "Commits:"
		for _, commit := range r.Commits {
			commits += fmt.Sprintf("\n  %.7s %s", commit.SHA, commit.Subject)
		}
		details = append(details, commits)
	}
	if len(r.Paths) > 0 {
		files := "Files:"
		for _, path := range r.Paths {
			files += "\n  " + text.Printable(path)
		}
		if more := r.Files - len(r.Paths); more > 0 {
			files += fmt.Sprintf("\n  and %d more", more)
		}
		details = append(details, files)
	}
	return details
}
