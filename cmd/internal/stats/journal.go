package stats

import (
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/text"
)

// digest is the little of one journal that the figures need.
type digest struct {
	updated time.Time
	ofRules bool
	flow    string
	// standing is the run's outcome or, without one, its status.
	standing string
	idle     bool
	notes    []string
	steps    []step
}

// step is one in which a gate fired, the person stepped in, or the agent waited.
type step struct {
	time    time.Time
	session string
	firings []Firing
	// override is how the person stepped in, and overridden the gates that were shut then.
	override   string
	overridden []Gate
	waited     map[string]int64
}

func digestOf(journal runner.Journal) (*digest, error) {
	run := journal.Run
	d := &digest{updated: journal.Updated, ofRules: journal.OfRules, flow: run.Frames[0].Flow, standing: string(run.Status), notes: run.Receipt.Notes}
	if run.Status == engine.Finished {
		d.standing = run.Outcome
	}
	receipt := run.Receipt
	d.idle = run.Default && (run.Moves == 0 && run.Status == engine.Active ||
		run.Outcome == flow.Pass && receipt.Files+len(receipt.Notes)+len(receipt.Commits) == 0)
	var shut []Gate
	noted := 0
	err := journal.Steps(func(entry runner.Entry, notes []string) {
		s := step{time: entry.Time, session: entry.Session, override: overrideIn(entry, notes[min(noted, len(notes)):], len(shut) > 0)}
		noted = len(notes)
		// The run that asked for a hand-over tells what came of it.
		if entry.Event.Name != engine.RunHandOver {
			s.firings = Firings(entry.Outcome)
		}
		for i, firing := range s.firings {
			s.firings[i].Why = gist(firing)
		}
		if entry.Session != "" {
			s.waited = entry.Read.Waited
		}
		switch gates := shutBy(s.firings); {
		case s.override != "":
			s.overridden, shut = shut, nil
		case len(gates) > 0:
			shut = gates
		case len(entry.Outcome.Moves) > 0 || entry.Event.Name == flow.Stop:
			shut = nil
		}
		if len(s.firings)+len(s.waited) > 0 || s.override != "" {
			d.steps = append(d.steps, s)
		}
	})
	return d, err
}

// gist is the line of a journalled refusal that tells what is unmet. A guard's comes after one that names the state.
func gist(firing Firing) string {
	const mostBytes = 200
	line, rest, _ := strings.Cut(firing.Why, "\n")
	if firing.Gate.Kind == Guard && rest != "" && strings.Contains(line, firing.Gate.Place) {
		line, _, _ = strings.Cut(rest, "\n")
	}
	return strings.Clone(text.Line(line, mostBytes))
}

func (d *digest) waitedSince(since time.Time) (millis int64) {
	for _, s := range d.steps {
		for _, waited := range s.waited {
			if !s.time.Before(since) {
				millis += waited
			}
		}
	}
	return millis
}

// shutBy leaves out what flowgate itself refuses: an agent's try at the person's
// command often comes between a gate's refusal and its waiver.
func shutBy(firings []Firing) []Gate {
	var gates []Gate
	for _, firing := range firings {
		if (firing.Effect == Refused || firing.Effect == LetThrough) && firing.Gate.Kind != Engine {
			gates = append(gates, firing.Gate)
		}
	}
	return gates
}

// overrideIn names the way in which the person stepped in, if they did. Flows
// choose their own words for a waiver, but each one leaves a note.
func overrideIn(entry runner.Entry, newNotes []string, isShut bool) string {
	event, outcome := entry.Event, entry.Outcome
	isPersons := event.Human || event.Name == flow.Prompt || len(event.Answers) > 0
	// A rule's warning is noted too, and is no word of the person's.
	newNotes = slices.DeleteFunc(slices.Clone(newNotes), func(note string) bool { return len(outcome.Warnings) > 0 && strings.HasPrefix(note, "Rule ") })
	switch {
	// An abort or a pause with a Source is flowgate's own.
	case outcome.Decision != "", event.Source != "":
	case slices.Contains([]string{engine.RunPause, engine.RunGoto, engine.RunAbort}, event.Name):
		return event.Name[len(flow.RunPrefix):]
	case isPersons && len(newNotes) > 0 && (isShut || strings.HasPrefix(newNotes[0], "Waived")):
		return "waiver"
	}
	return ""
}
