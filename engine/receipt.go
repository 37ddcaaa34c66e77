package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// Receipt is what was checked in a run, and what needs a look. A pass with no
// notes means that nothing does.
type Receipt struct {
	Notes []string `json:"notes,omitempty"`
	// Files counts the work files that the run's tool calls changed, and Paths
	// names the first of them. Counted is false if flowgate could not tell.
	Counted bool        `json:"counted,omitempty"`
	Files   int         `json:"files,omitempty"`
	Paths   []string    `json:"paths,omitempty"`
	Tests   TestSummary `json:"tests,omitzero"`
	Branch  string      `json:"branch,omitempty"`
	// Commits are the run's own.
	Commits []ReceiptCommit `json:"commits,omitempty"`
}

// TestSummary has no Status if no test ran on the finished work.
type TestSummary struct {
	Status string `json:"status"`
	Passed int    `json:"passed"`
	Failed int    `json:"failed"`
	// Added counts the tests that the run wrote.
	Added int `json:"added"`
}

// ReceiptCommit names one commit.
type ReceiptCommit struct {
	SHA     string `json:"sha"`
	Subject string `json:"subject"`
}

// addNote adds a line, once.
func (r *Receipt) addNote(line string) {
	const mostNotes, mostBytes = 100, 600
	line = text.Line(text.Printable(line), mostBytes)
	if line != "" && len(r.Notes) < mostNotes && !slices.Contains(r.Notes, line) {
		r.Notes = append(slices.Clip(r.Notes), line)
	}
}

// Headline gives the outcome and what was checked, in one line.
func (r Receipt) Headline(outcome string) string {
	if len(r.Notes) > 0 {
		outcome += ", with " + text.Count(len(r.Notes), "note")
	}
	if !r.Counted {
		return outcome + "."
	}
	return fmt.Sprintf("%s. %s; %s.", outcome, text.Count(r.Files, "file"), r.Tests.describe())
}

func (t TestSummary) describe() string {
	switch {
	case t.Status == world.TestsPassed && t.Passed == 0:
		return "the tests pass"
	case t.Status == world.TestsFailed && t.Failed == 0:
		return "the tests fail"
	case t.Passed+t.Failed == 0:
		return "no tests ran"
	}
	parts := []string{fmt.Sprintf("%d tests pass", t.Passed)}
	if t.Passed == 1 {
		parts[0] = "1 test passes"
	}
	if t.Added > 0 && t.Failed == 0 {
		parts = append(parts, fmt.Sprintf("%d of them new", min(t.Added, t.Passed)))
	}
	if t.Failed == 1 {
		parts = append(parts, "1 fails")
	} else if t.Failed > 1 {
		parts = append(parts, fmt.Sprintf("%d fail", t.Failed))
	}
	return strings.Join(parts, ", ")
}

// brief is the receipt in three lines at most.
func (r Receipt) brief(outcome string) string {
	const mostNotes, lineBytes = 2, 200
	brief := r.Headline(outcome)
	for _, note := range r.Notes[:min(len(r.Notes), mostNotes)] {
		brief += "\n  " + text.Clip(note, lineBytes)
	}
	if more := len(r.Notes) - mostNotes; more > 0 {
		brief += fmt.Sprintf(" (and %d more: `flowgate receipt`)", more)
	}
	return brief
}
