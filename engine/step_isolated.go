package engine

// A subagent in a worktree of its own moves no run, but a flow's gates on tool
// calls hold for it: leaving the worktree unmerged does not take back a push.

// gateIsolatedCall checks what the flows require of a call, and takes no transition.
func (s *step) gateIsolatedCall() *Refusal {
	if len(s.event.Writes) > 0 {
		// An edit must not start the suite in the worktree, whose results are not the run's.
		actual := s.world
		s.world = withoutCommands{actual}
		refusal := refusalOf(s.requireOfCall(s.event.Writes))
		s.world = actual
		s.forget()
		switch {
		case refusal.is(byGuard):
			return refusal
		case s.event.Command == "":
			return nil
		}
	}
	return s.unlessFault(s.requireOfCall([]string{}))
}

// requireOfCall checks the `require` of each transition that the call would take
// if it wrote these files. An edit that would move the run is judged once it is merged.
func (s *step) requireOfCall(writes []string) error {
	event := s.event.value()
	event.Writes = writes
	s.setRaised(event)
	for _, level := range s.levels() {
		chosen, found, err := s.moving.choose(level, event.Name, level.Transitions(event.Name))
		moves := found && chosen.To != ""
		if err == nil && found && (!moves || len(writes) == 0) {
			err = s.moving.require(chosen)
		}
		if err != nil || moves {
			return err
		}
	}
	return nil
}
