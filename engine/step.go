package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
)

// Step applies an event to a run, and returns the run that follows with what to
// say. The run that it was given is not changed.
//
// A refused event leaves the run in its state and runs no action, though a
// refused stop is counted, and keeps a move that it made before the new state
// refused it. If an action fails, the run stays where it was, but what earlier
// actions did to the World stands; Outcome.Actions lists those.
func Step(program *flow.Program, run Run, event Event, w world.World) (Run, Outcome) {
	s := newStep(newEvaluator(program, run, event, w))
	refusal := s.dispatch()
	if refusal != nil && refusal.Place == "" {
		refusal.Place = s.place()
	}
	s.run.Tests = s.tests
	if s.run.Over() && !run.Over() {
		s.words.hasReceipt = receipts{s.evaluator}.write()
	}
	outcome := Outcome{Moves: s.moving.moves, Taken: s.moving.taken, Actions: s.moving.actions, Checks: s.moving.checks, Guards: s.guards}
	if event.Name == flow.AfterTool && len(s.event.Writes) > 0 && len(run.Frames) > 0 {
		outcome.Artifacts = s.scopeAt(s.innermost()).Artifacts()
	}
	s.words.describe(refusal, &outcome)
	s.forget()
	outcome.Event = s.event
	return s.run, outcome
}

// step hands an event to the parts that deal with it.
type step struct {
	*evaluator
	moving *transitions
	turns  turns
	words  *wording
}

func newStep(e *evaluator) *step {
	if e.event.Trace {
		e.guards = map[string]bool{}
	}
	moving := newTransitions(e)
	return &step{evaluator: e, moving: moving, turns: turns{e}, words: &wording{evaluator: e, moved: &moving.effects}}
}

func (s *step) dispatch() *Refusal {
	switch {
	case len(s.run.Frames) == 0 && s.event.Name != RunStart:
		return invalid(errors.New("the run has not begun"))
	case strings.HasPrefix(s.event.Name, flow.RunPrefix):
		return s.control()
	case s.event.isHook():
		return s.hook()
	}
	return s.fire()
}

func (s *step) hook() *Refusal {
	if s.run.Over() {
		return nil
	}
	call := readToolCall(&s.event, s.world)
	if s.event.Name == flow.BeforeTool {
		return s.beforeTool(call)
	}
	if s.event.Name == flow.AfterTool {
		// Also while paused, so that no edit escapes a later fresh() or authored().
		work{s.evaluator}.endCall(call)
		s.turns.noteCall()
		freshness{s.evaluator}.noteCall(call)
	}
	if s.event.Isolated || s.run.Status == Paused {
		return nil
	}
	switch s.event.Name {
	case flow.Stop:
		return s.stop()
	case flow.SubagentStop:
		return s.subagentStop()
	case flow.Prompt:
		return s.prompt()
	}
	if answered, refusal := s.answer(s.event.Answers...); answered {
		return refusal
	}
	return s.raiseHook()
}

func (s *step) prompt() *Refusal {
	waiting := s.run.Turn.Waiting
	s.run.Turn.countPrompt()
	work{s.evaluator}.beginTurn()
	if answered, refusal := s.answer(s.turns.replyAt(waiting)); answered {
		return refusal
	}
	refusal := s.raiseHook()
	if s.moving.entered == notEntered && len(s.moving.taken) == 0 {
		s.words.stillWaiting = slices.DeleteFunc(slices.Clone(waiting), func(name string) bool { return !s.isHuman(name) })
	}
	return refusal
}

// raiseHook sends a hook's event through the flows.
func (s *step) raiseHook() *Refusal {
	_, err := s.moving.raise(s.event.value(), s.levels())
	return s.unlessFault(err)
}

// unlessFault only reports a fault in the flow. It never denies a tool, which the repair may need.
func (s *step) unlessFault(err error) *Refusal {
	refusal := refusalOf(err)
	if refusal.is(byError) {
		s.report(err)
		return nil
	}
	return refusal
}

func (s *step) beforeTool(call toolCall) *Refusal {
	rules, agents := policy{s.evaluator, call}, work{s.evaluator}
	if refusal := rules.overreach(); refusal != nil {
		return refusal
	}
	agents.beginAtCall(call)
	var refusal *Refusal
	if s.run.Status != Paused {
		refusal = s.judgeCall(rules)
	}
	// A flow's own policy comes first, since it may have more to say of the call.
	if erasing := rules.erasing(); erasing != nil && refusal.decision() != Refuse {
		refusal = erasing
	}
	if refusal.decision() != Refuse {
		agents.beginCall(call, rules.deniedWrites)
	}
	return refusal
}

// judgeCall lets the flows react to a tool call, and then checks the call
// against the state that the run has reached.
func (s *step) judgeCall(rules policy) *Refusal {
	if refusal := rules.unjudgeable(); refusal != nil {
		return refusal
	}
	var refusal *Refusal
	if !rules.isExempt() {
		if refusal = s.raiseCall(); refusal == nil && !s.run.Over() {
			refusal = rules.check()
		}
	}
	if edit := rules.processEdit(); edit != nil && refusal.decision() != Refuse && !s.run.Over() {
		return edit
	}
	return refusal
}

func (s *step) raiseCall() *Refusal {
	if s.event.Isolated {
		return nil
	}
	_, err := s.moving.raise(s.event.value(), s.levels())
	if entered := s.moving.entered; err == nil && entered != notEntered && !s.run.Over() && !s.moving.forwarded {
		// A flow that the call itself has started must not miss it.
		started := slices.DeleteFunc(s.levels(), func(l level) bool { return l.depth <= entered })
		_, err = s.moving.raise(s.event.value(), started)
	}
	return s.unlessFault(err)
}
