package engine

import (
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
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
	case s.event.Planning:
		s.tellOfUncheckedWork("its first stop after plan mode")
	case s.isWatch():
		refusal = together(broken, s.handOverWatched())
	case broken == nil && len(s.event.WaitingFor) > 0:
		refusal = s.judgeWait()
	case broken == nil:
		refusal = s.judgeStop()
	}
	if refusal = s.unlessWarned(refusal); refusal != nil {
		if s.words.excuse = s.turns.excuse(question, refusal); s.words.excuse.kind == noExcuse {
			s.run.Turn.countStall(s.event.stopper())
			s.turns.countRefusal(refusal)
			s.adviseOnStop(refusal)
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

// judgeWait judges a stop at which the agent may only be waiting. It is tried out
// first: a stop that would pass must not end a state whose work is yet to come.
func (s *step) judgeWait() *Refusal {
	trial := newStep(newEvaluator(s.program, s.run, s.event, s.world))
	trial.compiler = s.compiler
	trial.moving.withoutActions = true
	refusal := trial.judgeStop()
	s.tests, s.handedOver = trial.tests, trial.handedOver
	switch wouldMove := refusal == nil && trial.run.Moves != s.run.Moves; {
	case wouldMove && !s.turns.hasStalled("") && s.changedFiles(s.run.Start) > 0:
		// The agent may think that it has finished, and a headless session has no next prompt.
		return &Refusal{Kind: byGuard, Detail: "The work passes as it stands, but " + s.event.awaited() + " is still running."}
	case wouldMove:
		s.tellOfWait()
	case refusal != nil && !refusal.is(byPending) && !s.turns.hasStalled(""):
		return s.judgeStop()
	}
	return refusal
}

// stopBesideSubagents only tells the person what is unfinished. The subagents may
// be in the middle of an edit, so no command is run, and nothing is counted.
func (s *step) stopBesideSubagents() {
	switch {
	case s.link.hasRun || s.run.Status != Active:
	case s.isWatch():
		s.tellOfUncheckedWork(s.event.awaited() + " has ended")
	default:
		trial := newStep(newEvaluator(s.program, s.run, s.event, withoutCommands{s.world}))
		trial.compiler, trial.link.handOver, trial.moving.withoutActions = s.compiler, nil, true
		switch refusal := trial.judgeStop(); {
		case refusal != nil && !refusal.is(byPending):
			refusal.Place, s.words.excuse = s.place(), excuse{kind: awaiting}
			s.words.letThrough(refusal)
		case refusal != nil || trial.run.Moves != s.run.Moves:
			s.tellOfWait()
		}
	}
}

func (s *step) tellOfWait() {
	s.words.tellPerson(fmt.Sprintf("%s goes on when %s has ended, or after your next prompt.", s.place(), s.event.awaited()))
}

// tellOfUncheckedWork keeps a stop that is not judged from being a silent way out of a check.
func (s *step) tellOfUncheckedWork(until string) {
	since := s.run.Start
	if s.isWatch() {
		since = s.run.Unchecked
	}
	if changed := s.changedFiles(since); changed > 0 {
		s.words.tellPerson("the agent has changed " + text.Count(changed, "file") + ". Nothing is checked until " + until + ".")
	}
}

// changedFiles counts the agent's own, or gives 0 if that cannot be told.
func (s *step) changedFiles(since world.Snapshot) int {
	if since == "" {
		return 0
	}
	done, _ := work{s.evaluator}.authored(since, s.artifacts())
	return len(done.Files)
}

// adviseOnStop adds advice on background tasks and other worktrees to a refusal, since a flow knows of
// neither.
func (s *step) adviseOnStop(refusal *Refusal) {
	const mostShown = 3
	if refusal.is(byPending) {
		return
	}
	if len(s.event.WaitingFor) > 0 {
		s.moving.said = append(s.moving.said, "If you are only waiting for "+s.event.awaited()+", stop again: the work is checked when that has ended. If it never ends and nobody needs it, end it first.")
	}
	if s.run.Start == "" {
		return
	}
	if done, _ := s.world.Authored(s.run.Start); len(done.Elsewhere) > 0 {
		s.moving.said = append(s.moving.said, "Work in another worktree counts once it is merged into this checkout: "+text.List(done.Elsewhere, mostShown)+".")
	}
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
