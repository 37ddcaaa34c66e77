package engine

import (
	"cmp"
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
	compiler := borrowCompiler(program)
	s.compiler = compiler.Compiler
	refusal := s.dispatch()
	if refusal != nil && refusal.Place == "" {
		refusal.Place = s.place()
	}
	s.run.Tests = s.tests
	outcome := Outcome{Moves: s.moving.moves, Taken: s.moving.taken, Actions: s.moving.actions, Checks: s.moving.checks, Guards: s.guards}
	s.settleRules(cmp.Or(refusal, s.words.warned), &outcome)
	if s.run.Over() && !run.Over() {
		s.words.hasReceipt = receipts{s.evaluator}.write()
	}
	if event.Name == flow.AfterTool && len(s.event.Writes) > 0 && len(run.Frames) > 0 {
		outcome.Artifacts = s.scopeAt(s.innermost()).Artifacts()
	}
	s.words.describe(refusal, &outcome)
	s.forget()
	outcome.Event = s.event
	outcome.Event.Link = nil
	compiler.giveBack()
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
	case s.isWatch():
		return s.watch()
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
	if s.event.Name == flow.Stop && len(s.event.Subagents) > 0 {
		s.stopBesideSubagents()
		return nil
	}
	call := readToolCall(&s.event, s.world)
	if s.event.Name == flow.BeforeTool {
		return s.beforeTool(call)
	}
	work{s.evaluator}.endBackground()
	// A rule that only acts, as a formatter does, is part of the call that it follows.
	isPartOfCall := func(rule *flow.Rule) bool { return s.event.Name == flow.AfterTool && rule.Require == nil }
	isHeard, broken := s.run.Status != Paused && (!s.event.Isolated || s.event.Name == flow.AfterTool), s.link.ruling.verdict()
	if s.event.Name == flow.AfterTool {
		if isHeard {
			broken = together(broken, s.moving.checkRules(s.event.value(), call, 0, isPartOfCall))
		}
		// Also while paused, so that no edit escapes a later fresh() or authored().
		work{s.evaluator}.endCall(call)
		s.turns.noteCall()
		s.noteReads()
		shellLog{s.evaluator}.noteCall()
		freshness{s.evaluator}.noteCall(call)
	}
	if !isHeard {
		return nil
	}
	broken = together(broken, s.moving.checkRules(s.event.value(), call, 0, func(rule *flow.Rule) bool { return !isPartOfCall(rule) }))
	switch {
	case s.event.Isolated:
		return s.unlessWarned(broken)
	case s.event.Name == flow.Stop:
		return s.stop(broken)
	case s.event.Name == flow.SubagentStop:
		return s.subagentStop(broken)
	}
	// What has happened cannot be refused, so the flows hear of it whatever the rules say.
	refusal := s.react()
	if broken != nil && refusal != nil && !refusal.is(byPending) {
		s.moving.said, refusal = appendText(s.moving.said, refusal.Detail), nil
	}
	return s.unlessWarned(together(broken, refusal))
}

func (s *step) react() *Refusal {
	switch s.event.Name {
	case flow.Prompt:
		return s.prompt()
	case flow.PlanAccepted:
		return s.planAccepted()
	}
	if answered, refusal := s.answer(s.event.Answers...); answered {
		return refusal
	}
	return s.raiseHook()
}

// unlessWarned turns a refusal into a warning, if the config says so.
func (s *step) unlessWarned(refusal *Refusal) *Refusal {
	if s.program.Config.Mode == flow.Warn && refusal.isOfTheProcess() {
		s.words.warned = refusal
		return nil
	}
	return refusal
}

func (s *step) prompt() *Refusal {
	if s.isWatch() {
		s.run.Turn.resetStalls()
		s.run.Turn.Aside, s.run.Turn.Question = s.run.Unchecked != "", ""
		return nil
	}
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

// planAccepted begins the work anew: whatever came before, the turn is no longer a mere answer.
func (s *step) planAccepted() *Refusal {
	s.run.Turn.resetStalls()
	s.run.Turn.Prompts = max(s.run.Turn.Prompts, 1)
	refusal := s.raiseHook()
	if !s.isWatch() && !s.run.Over() && s.moving.entered == notEntered {
		// The person may believe that they have just opened the gate.
		s.words.stillWaiting = s.turns.waitingFor()
	}
	return refusal
}

// raiseHook sends a hook's event through the flows.
func (s *step) raiseHook() *Refusal {
	_, err := s.moving.raise(s.event.value(), s.levels())
	return s.unlessFault(err)
}

// unlessFault turns an error into a refusal, except that a fault in the flow is only reported. The agent
// may need tools to repair the flow.
func (s *step) unlessFault(err error) *Refusal {
	refusal := refusalOf(err)
	if refusal.is(byError) {
		s.report(err)
		return nil
	}
	return refusal
}

func (s *step) beforeTool(call toolCall) *Refusal {
	lists, agents := policy{s.evaluator, call}, work{s.evaluator}
	if refusal := lists.overreach(); refusal != nil {
		return refusal
	}
	agents.beginAtCall(call)
	var refusal *Refusal
	if s.run.Status != Paused {
		refusal = s.judgeCall(lists)
	}
	// A flow's own policy comes first, since it may have more to say of the call.
	if erasing := lists.erasing(); erasing != nil && refusal.decision() != Refuse {
		refusal = erasing
	}
	if refusal.decision() != Refuse {
		agents.beginCall(call, lists.deniedWrites)
	}
	return refusal
}

// judgeCall checks a tool call against the rules, lets the flows react to it,
// and then checks it against the state that the run has reached.
func (s *step) judgeCall(lists policy) *Refusal {
	if refusal := lists.unjudgeable(); refusal != nil {
		return refusal
	}
	refusal := s.link.ruling.verdict()
	if !lists.isExempt() {
		refusal = together(refusal, s.moving.checkRules(s.event.value(), lists.call, 0, nil))
		if refusal.decision() != Refuse {
			refusal = together(refusal, s.judgeByFlows(lists))
		}
	}
	refusal = s.unlessWarned(refusal)
	if edit := lists.processEdit(); edit != nil && refusal.decision() != Refuse && !s.run.Over() {
		return edit
	}
	return refusal
}

func (s *step) judgeByFlows(lists policy) *Refusal {
	if refusal := s.raiseCall(); refusal != nil || s.run.Over() {
		return refusal
	}
	var refusal *Refusal
	if entered := s.moving.entered; entered != notEntered {
		refusal = s.moving.checkRules(s.event.value(), lists.call, entered+1, nil)
	}
	return together(refusal, lists.check())
}

func (s *step) raiseCall() *Refusal {
	if s.event.Isolated {
		return s.gateIsolatedCall()
	}
	_, err := s.moving.raise(s.event.value(), s.levels())
	if entered := s.moving.entered; err == nil && entered != notEntered && !s.run.Over() && !s.moving.forwarded {
		// A flow that the call itself has started must not miss it.
		started := slices.DeleteFunc(s.levels(), func(l level) bool { return l.depth <= entered })
		_, err = s.moving.raise(s.event.value(), started)
	}
	return s.unlessFault(err)
}
