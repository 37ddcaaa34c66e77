package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/engine/sim"
	"github.com/flowgate/flowgate/internal/picture"
	"github.com/flowgate/flowgate/internal/text"
)

// step is one row of a timeline: an entry of a journal, or a step in the simulator.
type step struct {
	Seq   int       `json:"seq"`
	Time  time.Time `json:"time,omitzero"`
	Event string    `json:"event,omitempty"`
	Who   string    `json:"who,omitempty"`
	Title string    `json:"title"`
	// Text is the whole of a prompt or a shell line that is too long for the title.
	Text string `json:"text,omitempty"`

	// Verdict is "refused", "asks", "let through", "warned", "failed", "needs a fact" or empty.
	Verdict  string          `json:"verdict,omitempty"`
	Reason   string          `json:"reason,omitempty"`
	Refusal  *engine.Refusal `json:"refusal,omitempty"`
	Warnings []engine.Breach `json:"warnings,omitempty"`
	ToAgent  string          `json:"toAgent,omitempty"`
	ToPerson string          `json:"toPerson,omitempty"`

	Moves   []picture.Mark `json:"moves,omitempty"`
	Actions []string       `json:"actions,omitempty"`
	Set     []named        `json:"set,omitempty"`
	// Notes are those that the step added to the receipt.
	Notes []string `json:"notes,omitempty"`
	// Evidence has the results of commands and tests.
	Evidence []named `json:"evidence,omitempty"`
	// Guards is nil where the page has to ask for them.
	Guards *guards `json:"guards,omitempty"`

	Path   []string      `json:"path"`
	Status engine.Status `json:"status"`
	// Line and Failures belong to a scenario.
	Line     int           `json:"line,omitempty"`
	Failures []sim.Failure `json:"failures,omitempty"`
}

// timeline gathers steps. Each has any number of events, which history has with their moves.
type timeline struct {
	steps   []step
	history []picture.Step
	// owners has, for each item of history, the index of its step.
	owners []int
	// notes counts those of the receipt so far.
	notes int
}

func (t *timeline) addEntry(entry runner.Entry, after engine.Run) {
	s := step{Seq: entry.Seq, Time: entry.Time, Event: entry.Event.Name, Set: listed(entry.Set), Path: entry.Path, Status: entry.Status}
	s.Who, s.Title, s.Text = describe(entry.Event)
	for _, name := range slices.Sorted(maps.Keys(entry.Read.Commands)) {
		s.Evidence = append(s.Evidence, named{"command " + name, fmt.Sprint("exit ", entry.Read.Commands[name].Code)})
	}
	for _, name := range slices.Sorted(maps.Keys(entry.Read.Tests)) {
		s.Evidence = append(s.Evidence, named{strings.TrimSpace("tests " + name), describeTests(entry.Read.Tests[name])})
	}
	t.addOutcome(&s, entry.Event, entry.Outcome)
	s.Notes, t.notes = after.Receipt.Notes[min(t.notes, len(after.Receipt.Notes)):], len(after.Receipt.Notes)
	// The page leaves out the beginning of a tool call at which nothing happened.
	if s.Event != flow.BeforeTool || s.Verdict != "" || len(entry.Outcome.Moves)+len(s.Actions)+len(s.Evidence)+len(s.Notes) > 0 {
		t.steps = append(t.steps, s)
	}
}

func (t *timeline) addPlayed(played sim.Played) {
	s := step{Seq: len(t.steps) + 1, Title: played.Title, Path: played.Path, Status: played.Status, Line: played.Pos.Line, Guards: &guards{Known: true}}
	for _, exchange := range played.Events {
		s.Who, _, _ = describe(exchange.Event)
		s.Guards.Checks = append(s.Guards.Checks, checksOf(exchange.Checks)...)
		t.addOutcome(&s, exchange.Event, exchange.Outcome)
	}
	if s.Failures = played.Failures; len(s.Failures) > 0 {
		s.Verdict = "failed"
	}
	t.steps = append(t.steps, s)
}

// addOutcome is for the step that is about to be added.
func (t *timeline) addOutcome(s *step, event engine.Event, outcome engine.Outcome) {
	s.Verdict, s.Refusal = cmp.Or(verdictOf(outcome), s.Verdict), cmp.Or(outcome.Refusal, s.Refusal)
	s.Reason = text.Paragraphs(s.Reason, unsigned(outcome.Reason), outcome.LetThrough)
	s.ToAgent, s.ToPerson = text.Paragraphs(s.ToAgent, unsigned(outcome.ToAgent)), text.Paragraphs(s.ToPerson, unsigned(outcome.ToPerson))
	s.Actions, s.Warnings = append(s.Actions, outcome.Actions...), append(s.Warnings, outcome.Warnings...)
	if len(outcome.Moves) > 0 {
		t.history, t.owners = append(t.history, picture.Step{Event: event, Moves: outcome.Moves}), append(t.owners, len(t.steps))
	}
}

// marked gives the steps, each move with its place in the program's pictures.
func (t *timeline) marked(program *flow.Program) []step {
	steps := append([]step{}, t.steps...)
	for i, marks := range picture.Marks(program, t.history) {
		owner := &steps[t.owners[i]]
		owner.Moves = append(owner.Moves, marks...)
	}
	return steps
}

func verdictOf(outcome engine.Outcome) string {
	switch {
	case outcome.Decision == engine.Confirm:
		return "asks"
	case outcome.Decision != "":
		return "refused"
	case outcome.LetThrough != "":
		return "let through"
	case len(outcome.Warnings) > 0:
		return "warned"
	}
	return ""
}
