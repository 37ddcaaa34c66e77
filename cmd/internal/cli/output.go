package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/text"
)

// showProgress leaves the cursor at the start of a cleared line, so that
// whatever is printed next takes its place.
func (a *app) showProgress(label string, elapsed time.Duration) {
	const mostBytes = 50
	if isTerminal(a.stderr) {
		fmt.Fprintf(unescaped(a.stderr), "\r\x1b[Krunning %s (%s)\r", text.Escape(text.Line(label, mostBytes)), elapsed.Round(time.Second))
		a.progressShown = true
	}
}

func (a *app) clearProgress() {
	if a.progressShown {
		fmt.Fprint(unescaped(a.stderr), "\r\x1b[K")
	}
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// unsigned drops the name with which flowgate marks its words among a host's.
func unsigned(message string) string { return strings.TrimPrefix(message, "flowgate: ") }

// report prints what a step did, under a line for when it was not refused.
func (a *app) report(result runner.Result, err error, done string) error {
	a.clearProgress()
	if err != nil {
		return err
	}
	outcome := result.Outcome
	if outcome.Decision == engine.Invalid {
		return errors.New(unsigned(outcome.Reason))
	}
	if a.runner.DryRun {
		return a.reportDryRun(outcome, done)
	}
	if outcome.Decision != "" {
		fmt.Fprintln(a.stderr, outcome.Reason)
		a.printMessages(outcome)
		return errRefused
	}
	printLines(a.stdout, done)
	for _, move := range outcome.Moves {
		if move.From != "" {
			fmt.Fprintln(a.stdout, green(describeMove(move)))
		}
	}
	a.printMessages(outcome)
	return nil
}

func (a *app) printMessages(outcome engine.Outcome) {
	printLines(a.stdout, unsigned(outcome.ToPerson))
	printLines(a.forAgent(), unsigned(outcome.ToAgent))
}

// transcript takes a command's output when it was typed as a prompt. The agent
// gets all of it, and the person all but the agent's instructions.
type transcript struct{ agent, person strings.Builder }

func (t *transcript) Write(output []byte) (int, error) {
	t.person.Write(output)
	return t.agent.Write(output)
}

// forAgent is where the words that are meant for the agent go.
func (a *app) forAgent() io.Writer {
	if prompted, ok := a.stdout.(*transcript); ok {
		return &prompted.agent
	}
	return a.stdout
}

func (a *app) reportDryRun(outcome engine.Outcome, done string) error {
	fmt.Fprintln(a.stdout, bold("Dry run: nothing is changed and no command is run."))
	var lines []string
	add := func(label, what string) {
		if strings.Contains(what, "\n") {
			lines = append(lines, label+":\n"+text.Indent(what, "  "))
		} else if what != "" {
			lines = append(lines, label+": "+what)
		}
	}
	switch {
	case outcome.Pending:
		add("It would depend on a command", outcome.Refusal.Detail)
	case outcome.Decision == engine.Confirm:
		add("Would ask the person", unsigned(outcome.Reason))
	case outcome.Decision != "":
		add("Would refuse", unsigned(outcome.Reason))
	default:
		add("Would report", done)
	}
	for _, action := range outcome.Actions {
		add("Would do", action)
	}
	for _, move := range outcome.Moves {
		add("Would move", describeMove(move))
	}
	add("Would tell the agent", unsigned(outcome.ToAgent))
	add("Would tell the person", unsigned(outcome.ToPerson))
	if len(lines) == 0 {
		lines = []string{"Would let it pass, with no move and nothing said."}
	}
	printLines(a.stdout, lines...)
	if outcome.Decision == engine.Refuse && !outcome.Pending {
		return errRefused
	}
	return nil
}

func describeMove(move engine.Move) string {
	if move.From == "" {
		return fmt.Sprintf("%s: begins in %s", move.Flow, move.To)
	}
	return fmt.Sprintf("%s: %s -> %s", move.Flow, move.From, move.To)
}

// printLines prints each text that is not empty.
func printLines(out io.Writer, texts ...string) {
	for _, line := range texts {
		if line != "" {
			fmt.Fprintln(out, line)
		}
	}
}

// place is where a run is, as in "pdca.do > tdd.red".
func place(run engine.Run) string { return strings.Join(run.Path(), " > ") }
