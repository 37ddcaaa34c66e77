package engine

import "github.com/flowgate/flowgate/engine/flow"

// rememberBroken keeps the names of the rules that refused the work, for the note
// on a run that the person then aborts. An abort itself checks nothing.
func (s *step) rememberBroken(refusal *Refusal) {
	t := s.moving
	switch standing := t.handedOver.verdict(); {
	case s.isWatch() || standing.is(byPending):
	case t.refusedWork != nil && refusal.is(byRules):
		s.run.Turn.Broken = ruleNames(refusal.Breaches)
	case standing.is(byRules):
		s.run.Turn.Broken = ruleNames(standing.Breaches)
	case t.handedOver != nil || s.event.Name == flow.Stop && refusal == nil && !s.event.Planning && s.event.Subagents == nil:
		s.run.Turn.Broken = nil
	}
}
