package engine

import (
	"hash/fnv"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
)

// reminder returns the states' `remind` text when a tool call should carry it.
func (s *step) reminder(briefing bool) string {
	if s.run.Status != Active || !s.isToolCall() {
		return ""
	}
	reminder := s.stateTexts(0, func(state *flow.State) flow.Text { return state.Remind })
	if reminder == "" {
		s.remember(func(last *Reminder) { *last = Reminder{Problem: last.Problem} })
		return ""
	}
	s.countCall()
	last := s.run.Reminders[s.event.Agent]
	every := s.program.Config.RemindEvery
	if !briefing && last.Sum == digest(reminder) && (every == 0 || last.Calls < every) {
		return ""
	}
	s.remember(func(last *Reminder) { last.Sum, last.Calls = digest(reminder), 0 })
	return reminder
}

func (s *step) isToolCall() bool {
	return s.event.Name == flow.BeforeTool || s.event.Name == flow.AfterTool
}

// countCall counts each tool call once, though its two hooks need not pair up.
func (s *step) countCall() {
	s.remember(func(last *Reminder) {
		switch {
		case s.event.Name == flow.BeforeTool:
			last.Calls++
			last.Open++
		case last.Open > 0:
			last.Open--
		default:
			last.Calls++
		}
	})
}

// newProblems returns what could not be evaluated. Tool calls tell of the same
// fault once, not hundreds of times.
func (s *step) newProblems() string {
	problems := lines(slices.Compact(s.problems)...)
	if problems == "" {
		if s.event.Name == flow.Prompt || s.entered != notEntered {
			s.remember(func(last *Reminder) { last.Problem = 0 })
		}
		return ""
	}
	if s.isToolCall() && s.run.Reminders[s.event.Agent].Problem == digest(problems) {
		return ""
	}
	s.remember(func(last *Reminder) { last.Problem = digest(problems) })
	return problems
}

func (s *step) remember(change func(*Reminder)) {
	last := s.run.Reminders[s.event.Agent]
	change(&last)
	switch {
	case last == Reminder{}:
		delete(s.run.Reminders, s.event.Agent)
	case s.run.Reminders == nil:
		s.run.Reminders = map[string]Reminder{s.event.Agent: last}
	default:
		s.run.Reminders[s.event.Agent] = last
	}
}

func digest(text string) uint32 {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(text))
	return hash.Sum32()
}
