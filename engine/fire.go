package engine

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// fire handles an event that a command sent, the agent's or the person's.
func (s *step) fire() {
	if !s.isActive() {
		return
	}
	if s.event.Name == "" && !s.pickHumanEvent() {
		return
	}
	name := s.event.Name
	switch {
	case s.isHuman(name) && !s.event.Human:
		s.refuse(name+" is the person's to give, not yours.", "",
			fmt.Sprintf("Tell them what needs deciding and stop; they reply %q or run `flowgate approve %s`.", s.phrases(name)[0], name))
	case !slices.Contains(s.firedEvents(), name):
		hint := ""
		if nearest := choices(name, s.firedEvents()); len(s.firedEvents()) > 0 {
			hint = "; " + nearest
		}
		s.refuse(fmt.Sprintf("%s takes no event %q%s", s.place(), name, hint), "", s.waysOut())
	default:
		data, err := s.typedData(name, s.event.Data)
		if err != nil {
			s.invalid(fmt.Errorf("%s: %w", name, err))
			return
		}
		s.event.Data = data
		s.send(name, data)
	}
}

// send raises a fired event, and refuses it unless a transition takes it.
func (s *step) send(name string, data map[string]any) {
	handled, err := s.raise(flow.EventValue{Name: name, Data: data}, s.levels())
	headline := fmt.Sprintf("%s is refused in %s.", name, s.place())
	switch {
	case s.out.Pending:
		s.refuse(fmt.Sprintf("%s is waiting for a result (pending).", name), err.Error(), "Send it again to pick the result up.")
	case err != nil:
		s.refuse(headline, err.Error(), "Resolve this, then send it again.")
	case !handled:
		s.refuse(headline, s.whyNotTaken(name), s.waysOut())
	default:
		return
	}
	s.countRefusal()
}

// answer sends the human event, if any, for which the person said a phrase.
// It reports whether that ended the matter, by a move or a refusal.
func (s *step) answer(replies ...string) bool {
	if len(replies) == 0 {
		return false
	}
	for _, name := range s.humanEvents() {
		matches := func(reply string) bool {
			return slices.ContainsFunc(s.phrases(name), func(phrase string) bool { return barePhrase(phrase) == barePhrase(reply) })
		}
		if !slices.ContainsFunc(replies, matches) {
			continue
		}
		moves := s.run.Moves
		if data, err := s.typedData(name, nil); err != nil {
			s.refuse(fmt.Sprintf("%s needs more than a word: %v.", name, err), "", fmt.Sprintf("The person sends it with `flowgate approve %s`.", s.fireUsage(name)))
		} else {
			s.send(name, data)
		}
		if s.out.Decision == Refuse {
			s.notices = append(s.notices, fmt.Sprintf("your %q did not go through. %s", name, s.summary()))
		}
		return s.out.Decision == Refuse || s.run.Moves != moves
	}
	return false
}

// barePhrase drops case, outer spaces and final punctuation. A question mark
// stays: "approve?" asks, and does not approve.
func barePhrase(phrase string) string {
	return strings.ToLower(strings.TrimRightFunc(strings.TrimSpace(phrase), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsPunct(r) && !strings.ContainsRune("?？؟", r)
	}))
}

// pickHumanEvent finds what a bare `flowgate approve` means: the event of that
// name, or the only one that the innermost waiting state takes. One that a whole
// flow offers, such as starting over, is nobody's idea of approving.
func (s *step) pickHumanEvent() bool {
	const usual = "approve"
	offered := s.humanEvents()
	var awaited []string
	for _, level := range s.levels() {
		if level.state != "" && len(awaited) == 0 {
			awaited = slices.DeleteFunc(slices.Clone(offered), func(name string) bool { return level.Transitions(name) == nil })
		}
	}
	switch s.event.Name = usual; {
	case slices.Contains(offered, usual):
	case len(awaited) == 1:
		s.event.Name = awaited[0]
	case len(offered) == 0:
		s.refuse(s.place()+" is not waiting for anything from you.", "", s.waysOut())
	default:
		s.invalid(fmt.Errorf("%s has no plain approval; name your event: flowgate approve %s", s.place(), strings.Join(offered, "|")))
	}
	return s.out.Decision == ""
}

func isFired(name string) bool {
	return name != "" && !strings.HasPrefix(name, flow.HookPrefix) && !strings.HasPrefix(name, flow.FlowPrefix)
}

// firedEvents lists the events that some level takes from a command.
func (s *step) firedEvents() []string {
	var names []string
	for _, level := range s.levels() {
		for _, handler := range level.On {
			if isFired(handler.Event) && !slices.Contains(names, handler.Event) {
				names = append(names, handler.Event)
			}
		}
	}
	return names
}

func (s *step) humanEvents() []string {
	return slices.DeleteFunc(s.firedEvents(), func(name string) bool { return !s.isHuman(name) })
}

// isHuman holds if any flow under way says so: a nested flow must not be able
// to hand the agent an event that the one around it keeps for the person.
func (s *step) isHuman(name string) bool { return len(s.phrases(name)) > 0 }

func (s *step) phrases(name string) []string {
	var phrases []string
	for depth := s.innermost(); depth >= 0; depth-- {
		if event := s.flowAt(depth).Events[name]; event.Human && len(event.Phrases) == 0 {
			phrases = append(phrases, name)
		} else if event.Human {
			phrases = append(phrases, event.Phrases...)
		}
	}
	return phrases
}

// declaration finds an event's declaration in the innermost flow that has one.
func (s *step) declaration(name string) (event flow.Event, depth int, found bool) {
	for depth := s.innermost(); depth >= 0; depth-- {
		if event, found := s.flowAt(depth).Events[name]; found {
			return event, depth, true
		}
	}
	return flow.Event{}, 0, false
}

func (s *step) typedData(name string, given map[string]any) (map[string]any, error) {
	event, depth, declared := s.declaration(name)
	if !declared {
		return dynamic.PlainMap(given), nil
	}
	data := map[string]any{}
	return data, s.bind(depth, "field", event.Data, data, given, nil)
}

// fireUsage is an event's name with the fields that it takes.
func (s *step) fireUsage(name string) string {
	event, _, _ := s.declaration(name)
	for _, field := range event.Data {
		if field.Default.Data == nil {
			name += " " + usage(field)
		} else {
			name += " [" + usage(field) + "]"
		}
	}
	return name
}
