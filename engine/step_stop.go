package engine

import (
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
)

// stop decides whether the main agent may end its turn. Broken is what the rules on the event say.
func (s *step) stop(broken *Refusal) *Refusal {
	question := s.run.Turn.Question
	s.run.Turn.Question = ""
	refusal := broken
	switch {
	case s.link.hasRun:
		// The run knows whether the turn ends, and counts the refusals.
		work{s.evaluator}.endTurn()
		return refusal
	case s.isWatch():
		refusal = together(broken, s.handOverWatched())
	case broken == nil:
		refusal = s.judgeStop()
	}
	if refusal = s.unlessWarned(refusal); refusal != nil {
		if s.words.excuse = s.turns.excuse(question, refusal); s.words.excuse.kind == noExcuse {
			s.run.Turn.countStall("")
			s.turns.countRefusal(refusal)
			return refusal
		}
	}
	if !s.run.Over() {
		work{s.evaluator}.endTurn()
		s.run.Turn.Waiting = s.turns.waitingFor()
		s.words.waiting = s.run.Turn.Waiting
	}
	return refusal
}

// judgeStop asks the flows and, if they would let the turn end, the rules for a hand-over.
func (s *step) judgeStop() *Refusal {
	run, before := s.run.clone(), s.moving.effects
	if refusal := s.askFlows(); refusal != nil || s.run.Over() && s.run.Outcome != flow.Fail {
		return refusal
	}
	refusal := refusalOf(s.moving.handOver(0))
	if refusal != nil {
		s.forget()
		s.run, s.moving.effects = run, before
	}
	return refusal
}

func (s *step) askFlows() *Refusal {
	known := len(s.problems)
	switch err := s.raiseStop(); {
	case err != nil:
		return refusalOf(err)
	case s.run.Over():
	case len(s.problems) > known:
		// A condition that could not be evaluated may have been the one to hold the agent.
		refusal := &Refusal{Kind: byError, Detail: strings.Join(s.problems[known:], "\n")}
		s.problems = s.problems[:known]
		return refusal
	case s.turns.blocksStop() && s.turns.goesOn(s.moving.entered):
		return &Refusal{Kind: byState, handsOver: true}
	case s.turns.blocksStop():
		return exits{s.evaluator}.whyBlocked(s.moving.entered != notEntered)
	}
	return nil
}

func (s *step) subagentStop(refusal *Refusal) *Refusal {
	if refusal == nil {
		refusal = refusalOf(s.raiseStop())
	}
	refusal = s.unlessWarned(refusal)
	switch agent := s.event.Agent; {
	case s.link.hasRun:
	case refusal == nil:
		delete(s.run.Turn.Stalls, agent)
	case s.turns.hasStalled(agent):
		s.words.excuse = excuse{kind: stalled}
	default:
		s.run.Turn.countStall(agent)
	}
	return refusal
}

func (s *step) raiseStop() error {
	from, moves := s.run.Path(), s.run.Moves
	_, err := s.moving.raise(s.event.value(), s.levels())
	if s.run.Moves != moves {
		s.run.Turn.noteStopsMove(from, s.run.Path())
	}
	return err
}
