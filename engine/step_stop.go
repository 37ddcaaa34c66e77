package engine

import (
	"strings"
)

// stop decides whether the main agent may end its turn.
func (s *step) stop() *Refusal {
	question := s.run.Turn.Question
	s.run.Turn.Question = ""
	refusal := s.judgeStop()
	if refusal != nil {
		if s.words.excuse = s.turns.excuse(question); s.words.excuse.kind == noExcuse {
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

func (s *step) judgeStop() *Refusal {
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
	case s.turns.blocksStop():
		return exits{s.evaluator}.whyBlocked(s.moving.entered != notEntered)
	}
	return nil
}

func (s *step) subagentStop() *Refusal {
	refusal := refusalOf(s.raiseStop())
	switch agent := s.event.Agent; {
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
