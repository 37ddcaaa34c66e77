package engine

import (
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

// reminder returns the states' `remind` text when a tool call should carry it.
func (w *wording) reminder(briefing bool) string {
	if w.run.Status != Active || !w.event.isToolCall() {
		return ""
	}
	reminder := w.stateTexts(0, func(state *flow.State) flow.Text { return state.Remind })
	if reminder == "" {
		w.remember(func(last *Reminder) { *last = Reminder{Problem: last.Problem} })
		return ""
	}
	w.countCall()
	last := w.run.Reminders[w.event.Agent]
	every := w.program.Config.RemindEvery
	if !briefing && last.Sum == digest(reminder) && (every == 0 || last.Calls < every) {
		return ""
	}
	w.remember(func(last *Reminder) { last.Sum, last.Calls = digest(reminder), 0 })
	return reminder
}

// countCall counts each tool call once, though its two hooks need not pair up.
func (w *wording) countCall() {
	w.remember(func(last *Reminder) {
		switch {
		case w.event.Name == flow.BeforeTool:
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
func (w *wording) newProblems() string {
	problems := text.Lines(slices.Compact(w.problems)...)
	if problems == "" {
		if w.event.Name == flow.Prompt || w.moved.entered != notEntered {
			w.remember(func(last *Reminder) { last.Problem = 0 })
		}
		return ""
	}
	if w.event.isToolCall() && w.run.Reminders[w.event.Agent].Problem == digest(problems) {
		return ""
	}
	w.remember(func(last *Reminder) { last.Problem = digest(problems) })
	return problems
}

func (w *wording) remember(change func(*Reminder)) {
	last := w.run.Reminders[w.event.Agent]
	change(&last)
	switch {
	case last == Reminder{}:
		delete(w.run.Reminders, w.event.Agent)
	case w.run.Reminders == nil:
		w.run.Reminders = map[string]Reminder{w.event.Agent: last}
	default:
		w.run.Reminders[w.event.Agent] = last
	}
}
