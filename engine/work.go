package engine

import (
	"slices"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
)

// beginWork marks the moment from which the run's work is counted. A project
// that cannot be looked at stops only the flows that ask about it.
func (s *step) beginWork() {
	start, err := s.world.BeginWork(s.program.Config.TestFiles)
	if s.run.Start = start; err != nil {
		s.run.Start = ""
		s.note("Not checked, since flowgate could not look at the project: " + err.Error())
		s.blind = err
	}
}

// beginWorkAtCall spares a default run the look at the project until a call may
// change a file, so that a question costs nothing.
func (s *step) beginWorkAtCall() {
	if _, mayWrite := s.asCall(); !s.run.Default || s.run.Start != "" || !mayWrite {
		return
	}
	if s.beginWork(); s.blind != nil {
		s.problems = append(s.problems, "cannot look at the project, so this work is not checked: "+s.blind.Error())
	}
}

// beginTurn lets a default run that has done nothing count its work afresh.
func (s *step) beginTurn() {
	if !s.run.Default || s.run.Moves > 0 || s.run.Start == "" {
		return
	}
	if done, err := s.authored(s.run.Start, nil); err == nil && len(done.Files)+len(done.Elsewhere) == 0 {
		s.run.Start = ""
	}
}

// endTurn is for a stop that goes through while the run goes on.
func (s *step) endTurn() {
	if s.run.Over() {
		return
	}
	if s.run.Start != "" {
		// Asking fixes whose the changes are, before the person edits the same files.
		_, _ = s.world.Authored(s.run.Start)
	}
	s.announceGate()
}

// countsFromStart reports whether the flow at a depth answers for all of the
// run's work, and not only for what was done since it began.
func (s *step) countsFromStart(depth int) bool {
	return depth == 0 || depth == 1 && s.run.Default && !s.run.Judged
}

// authored leaves out the artifacts.
func (s *step) authored(since world.Snapshot, artifacts []string) (world.Authorship, error) {
	all, err := s.world.Authored(since)
	all.Files = slices.DeleteFunc(slices.Clone(all.Files), func(file world.AuthoredFile) bool { return glob.MatchAny(artifacts, file.Path) })
	return all, err
}

func pathsOf(files []world.AuthoredFile, wanted func(world.AuthoredFile) bool) []string {
	paths := []string{}
	for _, file := range files {
		if wanted == nil || wanted(file) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// asCall describes the step's tool call for the record of the run's work.
func (s *step) asCall() (call world.Call, mayWrite bool) {
	call = world.Call{ID: s.call.id, Writes: s.event.Writes, Places: s.call.given}
	call.Script = s.event.Kind == KindOther && !s.event.Inert || s.call.unread != nil || s.call.hidden
	for _, command := range s.call.commands {
		if effect := command.Effect(); effect != shell.NoEffect {
			call.Git, call.Script = call.Git || effect == shell.GitEffect, call.Script || effect == shell.AnyEffect
			call.Places = append(slices.Clip(call.Places), command.Folders()...)
		}
	}
	return call, call.Script || call.Git || len(call.Writes) > 0
}

func (s *step) beginCall() {
	call, mayWrite := s.asCall()
	if !mayWrite || s.run.Start == "" || s.run.Over() {
		return
	}
	for _, level := range s.levels() {
		denied, _ := s.entries(level, level.Deny.Write, call.Script && s.run.Status == Active)
		call.Denied = append(call.Denied, denied...)
	}
	s.report(s.world.BeginCall(call))
}

func (s *step) endCall() {
	if call, mayWrite := s.asCall(); mayWrite && s.run.Start != "" {
		s.report(s.world.EndCall(call))
	}
}

func (s *step) report(problem error) {
	if problem != nil {
		s.problems = append(s.problems, problem.Error())
	}
}
