package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A gate is a state that only the person's word leads out of, for now.

// waitingFor lists the person's events that would move the innermost state on.
// On the state's entry all of their events are worth naming.
func (s *step) waitingFor() []string {
	offered := s.humanEvents()
	if len(offered) == 0 || s.entered != notEntered && !s.forwarded {
		return offered
	}
	probe := newStep(s.program, s.run, Event{}, withoutCommands{s.world})
	own := s.stateAt(s.innermost())
	var waiting []string
	for _, exit := range probe.exits(func(event string) bool { return slices.Contains(offered, event) && own.Transitions(event) != nil }) {
		if exit.To != "" && (exit.Open == nil || *exit.Open) && !slices.Contains(waiting, exit.Event) {
			waiting = append(waiting, exit.Event)
		}
	}
	return waiting
}

// announceGate tells the person at a stop what the run waits for, unless the
// flow has just done so in its own words.
func (s *step) announceGate() {
	waiting := s.waitingFor()
	if s.run.Turn.Waiting = waiting; len(waiting) == 0 {
		return
	}
	if s.entered != notEntered || !strings.Contains(lines(s.notices...), strconv.Quote(s.phrases(waiting[0])[0])) {
		s.notices = append(s.notices, fmt.Sprintf("%s is waiting for you: reply %s.", s.place(), s.replies(waiting)))
	}
}

func (s *step) replies(events []string) string {
	quoted := make([]string, len(events))
	for i, name := range events {
		quoted[i] = strconv.Quote(s.phrases(name)[0])
	}
	return strings.Join(quoted, " or ")
}

// replyAt is the person's prompt or, for plain assent at a gate that takes it,
// the phrase that it stands for.
func (s *step) replyAt(waiting []string) string {
	if !isAssent(s.event.Text) {
		return s.event.Text
	}
	for _, name := range waiting {
		if event, _, _ := s.declaration(name); event.Assent && s.isHuman(name) {
			return s.phrases(name)[0]
		}
	}
	return s.event.Text
}

// repeatGate answers a reply that has left a gate shut.
func (s *step) repeatGate(waiting []string) {
	waiting = slices.DeleteFunc(slices.Clone(waiting), func(name string) bool { return !s.isHuman(name) })
	if len(waiting) > 0 && s.entered == notEntered && len(s.out.Taken) == 0 && !s.run.Over() {
		s.notices = append(s.notices, fmt.Sprintf(`%s still waits: reply %s to go on, or "flowgate abort" to cancel.`, s.place(), s.replies(waiting)))
	}
}

// isAssent reports whether a reply says yes and nothing else, as "Yes, go ahead." does.
func isAssent(reply string) bool {
	const mostBytes = 80
	if len(reply) > mostBytes || strings.ContainsAny(reply, "?？؟") {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(reply), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",.!;-—", r) })
	rest, agreed := strings.Join(words, " ")+" ", false
	consume := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) (found bool) {
			rest, found = strings.CutPrefix(rest, phrase+" ")
			return found
		})
	}
	for rest != "" {
		if consume("yes", "y", "yep", "yeah", "ok", "okay", "sure", "go ahead", "go on", "go for it", "do it", "proceed", "looks good", "sounds good", "lgtm", "👍") {
			agreed = true
		} else if !consume("please", "thanks", "thank you", "to me", "great") {
			return false
		}
	}
	return agreed
}
