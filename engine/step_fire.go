package engine

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/engine/flow"
)

// fire handles an event that a command sent, the agent's or the person's.
func (s *step) fire() *Refusal {
	if s.run.Status != Active {
		return &Refusal{Kind: byInactive}
	}
	if s.event.Name == "" {
		var refusal *Refusal
		if s.event.Name, refusal = s.bareApproval(); refusal != nil {
			return refusal
		}
	}
	name := s.event.Name
	switch {
	case s.isHuman(name) && !s.event.Human:
		return &Refusal{Kind: byPersonsEvent, Subject: name}
	case !s.canFire(name):
		return &Refusal{Kind: byUnknownEvent, Subject: name}
	}
	data, err := s.typedData(name, s.event.Data)
	if err != nil {
		return invalid(fmt.Errorf("%s: %w", name, err))
	}
	s.event.Data = data
	return s.send(name, data)
}

// send raises a fired event, and refuses it unless a transition takes it.
func (s *step) send(name string, data map[string]any) *Refusal {
	event := flow.EventValue{Name: name, Data: data}
	isHuman, moves, notes := s.isHuman(name), s.run.Moves, len(s.run.Receipt.Notes)
	refusal := s.moving.checkRules(event, toolCall{}, 0, nil)
	if refusal == nil {
		handled, err := s.moving.raise(event, s.levels())
		if refusal = refusalOf(err); err == nil && !handled {
			refusal = exits{s.evaluator}.whyNotTaken(name)
		}
	}
	if refusal != nil {
		refusal.Subject, refusal.fired = name, name
		s.turns.countRefusal(refusal)
	} else if isHuman && !s.run.Over() {
		s.words.acknowledge(name, s.run.Moves != moves, s.run.Receipt.Notes[notes:])
	}
	return refusal
}

// answer sends the human event, if any, for which the person said a phrase.
// It reports whether that ended the matter, by a move or a refusal.
func (s *step) answer(replies ...string) (answered bool, refusal *Refusal) {
	if len(replies) == 0 {
		return false, nil
	}
	for _, name := range s.humanEvents() {
		matches := func(reply string) bool {
			return slices.ContainsFunc(s.phrases(name), func(phrase string) bool {
				// The person's commands begin with "flowgate", so they may put it before a phrase too.
				return barePhrase(phrase) == barePhrase(reply) || commandPrefix+barePhrase(phrase) == barePhrase(reply)
			})
		}
		if !slices.ContainsFunc(replies, matches) {
			continue
		}
		data, err := s.typedData(name, nil)
		if err != nil {
			return true, &Refusal{Kind: byMissingData, Subject: name, Detail: err.Error(), fired: name}
		}
		moves := s.run.Moves
		refusal := s.send(name, data)
		return refusal != nil || s.run.Moves != moves, refusal
	}
	return false, nil
}

const commandPrefix = "flowgate "

// barePhrase drops case, outer spaces and final punctuation. A question mark
// stays: "approve?" asks, and does not approve.
func barePhrase(phrase string) string {
	return strings.ToLower(strings.TrimRightFunc(strings.TrimSpace(phrase), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsPunct(r) && !strings.ContainsRune("?？؟", r)
	}))
}

// bareApproval finds what `flowgate approve` means with no event: the event of
// that name, or the only one that the innermost waiting state takes. One that a
// whole flow offers, such as starting over, is nobody's idea of approving.
func (s *step) bareApproval() (string, *Refusal) {
	const usual = "approve"
	offered := s.humanEvents()
	var awaited []string
	for _, level := range s.levels() {
		if level.state != "" && len(awaited) == 0 {
			awaited = slices.DeleteFunc(slices.Clone(offered), func(name string) bool { return level.Transitions(name) == nil })
		}
	}
	switch {
	case slices.Contains(offered, usual):
		return usual, nil
	case len(awaited) == 1:
		return awaited[0], nil
	case len(offered) == 0:
		return usual, &Refusal{Kind: byNotWaiting}
	}
	return usual, invalid(fmt.Errorf("%s has no plain approval; name your event: flowgate approve %s", s.place(), strings.Join(offered, "|")))
}
