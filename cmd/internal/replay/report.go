package replay

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/cmd/internal/stats"
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/secrets"
	"github.com/flowgate/flowgate/internal/sessionlog"
	"github.com/flowgate/flowgate/internal/text"
)

// Report is what would have happened. Its lists have the largest first, and are never nil.
type Report struct {
	Sessions int `json:"sessions"`
	// A turn runs from one prompt to the next. It is interrupted if something in
	// it is refused or put to the person.
	Turns        Turns  `json:"turns"`
	EditingTurns Turns  `json:"editing_turns"`
	Gates        []Gate `json:"gates"`
	// NotJudged counts the turns in which each thing mattered that a log cannot tell.
	NotJudged []Unknown            `json:"not_judged"`
	Lines     Lines                `json:"lines"`
	Skipped   []sessionlog.Skipped `json:"skipped"`
}

// Unknown is something that a log cannot tell, with the kinds of gate that it could have tripped.
type Unknown struct {
	Name      string `json:"name"`
	Count     int    `json:"count"`
	MattersTo string `json:"matters_to"`
}

// Turns counts some turns.
type Turns struct {
	Total       int `json:"total"`
	Interrupted int `json:"interrupted"`
}

// Lines counts those of the logs, with the ones that were passed over.
type Lines struct {
	Total    int `json:"total"`
	Damaged  int `json:"damaged"`
	Unknown  int `json:"unknown"`
	Repeated int `json:"repeated"`
	// FirstSkipped is the first that is damaged or unknown, as FILE:LINE.
	FirstSkipped string `json:"first_skipped,omitempty"`
}

// Gate is what one rule, guard or policy would have done.
type Gate struct {
	stats.Gate
	stats.Effects
	// Turns counts those in which it fired.
	Turns int `json:"turns"`
	// Examples are its first firings.
	Examples []Example `json:"examples"`

	lastTurn int
}

// Example is one firing. Its texts are single lines, with secrets masked.
type Example struct {
	File   string       `json:"file"`
	Line   int          `json:"line"`
	Time   time.Time    `json:"time,omitzero"`
	Effect stats.Effect `json:"effect"`
	// What is the call or the stop, and Why is what flowgate would have said of it.
	What string `json:"what"`
	Why  string `json:"why"`
}

// tally gathers a Report.
type tally struct {
	report   Report
	examples int
	gates    map[stats.Gate]*Gate
	unjudged map[string]int
	turn     turn
}

type turn struct {
	isOpen, edits, isInterrupted bool
	unjudged                     []string
}

func newTally(examples int) *tally {
	return &tally{examples: examples, gates: map[stats.Gate]*Gate{}, unjudged: map[string]int{}}
}

func (t *tally) beginTurn() {
	t.endTurn()
	t.turn = turn{isOpen: true}
}

func (t *tally) endTurn() {
	count := func(turns *Turns, applies bool) {
		if applies {
			turns.Total++
		}
		if applies && t.turn.isInterrupted {
			turns.Interrupted++
		}
	}
	count(&t.report.Turns, t.turn.isOpen)
	count(&t.report.EditingTurns, t.turn.edits)
	for _, what := range t.turn.unjudged {
		t.unjudged[what]++
	}
}

func (t *tally) edited() { t.turn.edits = true }

func (t *tally) notJudged(what string) {
	if !slices.Contains(t.turn.unjudged, what) {
		t.turn.unjudged = append(t.turn.unjudged, what)
	}
}

func (t *tally) judged(recorded sessionlog.Event, event engine.Event, outcome engine.Outcome) {
	for _, firing := range stats.Firings(outcome) {
		gate := t.gates[firing.Gate]
		if gate == nil {
			gate = &Gate{Gate: firing.Gate, Examples: []Example{}, lastTurn: -1}
			t.gates[firing.Gate] = gate
		}
		if gate.Add(firing.Effect); gate.lastTurn != t.report.Turns.Total {
			gate.Turns, gate.lastTurn = gate.Turns+1, t.report.Turns.Total
		}
		t.turn.isInterrupted = t.turn.isInterrupted || firing.Effect == stats.Refused || firing.Effect == stats.Asked
		if len(gate.Examples) < t.examples {
			gate.Examples = append(gate.Examples, Example{
				File: recorded.File, Line: recorded.Line, Time: recorded.Time, Effect: firing.Effect,
				What: shown(describe(event, outcome.Event)), Why: shown(firing.Why),
			})
		}
	}
}

// describe names an event. It never quotes what a call writes, which may be the very secret that a rule looks for.
func describe(sent, seen engine.Event) string {
	const mostPaths = 5
	var what string
	switch {
	case sent.Command != "" && len(seen.Edits) > 0:
		what = "a shell line that writes " + text.List(seen.Writes, mostPaths)
	case sent.Command != "":
		what = sent.Command
	case sent.Tool != "":
		what = sent.Tool + " " + text.List(slices.Concat(seen.Writes, seen.Reads), mostPaths)
	case sent.Name == flow.Stop || sent.Name == flow.SubagentStop:
		what = "a stop"
	case strings.HasPrefix(sent.Name, flow.HookPrefix):
		what = sent.Name
	default:
		what = "the event " + seen.Name
	}
	if sent.Agent != "" {
		what = "(" + sent.Agent + ") " + what
	}
	return what
}

// shown masks before it cuts, since half of a secret would not be known as one.
func shown(recorded string) string {
	const mostBytes = 300
	return strings.Clone(text.Line(secrets.Mask(recorded), mostBytes))
}

func (t *tally) finish(reader *sessionlog.Reader) Report {
	t.endTurn()
	r := t.report
	r.Lines = Lines{reader.Lines, reader.Damaged, reader.Unknown, reader.Repeated, reader.FirstSkipped}
	r.NotJudged, r.Gates, r.Skipped = []Unknown{}, []Gate{}, append([]sessionlog.Skipped{}, r.Skipped...)
	for _, unknown := range stats.Ranked(t.unjudged) {
		r.NotJudged = append(r.NotJudged, Unknown{unknown.Name, unknown.Count, mattersTo(unknown.Name)})
	}
	for _, gate := range t.gates {
		r.Gates = append(r.Gates, *gate)
	}
	slices.SortFunc(r.Gates, func(a, b Gate) int { return cmp.Or(b.Total()-a.Total(), cmp.Compare(a.String(), b.String())) })
	return r
}
