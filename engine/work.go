package engine

import (
	"fmt"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
)

// work keeps the World told of the run's tool calls, so that it can say whose a change is.
type work struct{ *evaluator }

// begin marks the moment from which the run's work is counted. A project that
// cannot be looked at stops only the flows that ask about it.
func (w work) begin() error {
	start, err := w.world.BeginWork(w.program.Config.TestFiles)
	if w.run.Start = start; err != nil {
		w.run.Start = ""
		w.run.Receipt.addNote("Not checked, since flowgate could not look at the project: " + err.Error())
		return err
	}
	w.keepTexts(start)
	return nil
}

// beginAtCall spares a default run the look at the project until a call may
// change a file, so that a question costs nothing.
func (w work) beginAtCall(tool toolCall) {
	begin := w.begin
	if w.isWatch() {
		begin = w.beginWatching
	} else if !w.run.Default || w.run.Start != "" {
		return
	}
	if _, mayWrite := w.describe(tool); !mayWrite {
		return
	}
	if err := begin(); err != nil {
		w.report(fmt.Errorf("cannot look at the project, so this work is not checked: %w", err))
	}
}

// beginTurn lets a default run that has done nothing count its work afresh.
func (w work) beginTurn() {
	if !w.run.Default || w.run.Moves > 0 || w.run.Start == "" {
		return
	}
	if done, err := w.authored(w.run.Start, nil); err == nil && len(done.Files)+len(done.Elsewhere) == 0 {
		w.run.Start = ""
	}
}

// endTurn fixes whose the changes are, before the person edits the same files.
func (w work) endTurn() {
	if w.run.Start != "" {
		_, _ = w.world.Authored(w.run.Start)
	}
}

// countsFromStart reports whether the flow at a depth answers for all of the
// run's work, and not only for what was done since it began.
func (r Run) countsFromStart(depth int) bool {
	return depth == 0 || depth == 1 && !r.Judged
}

// authored leaves out the artifacts.
func (w work) authored(since world.Snapshot, artifacts []string) (world.Authorship, error) {
	all, err := w.world.Authored(since)
	all.Since = since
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

// describe gives a tool call as it goes into the record of the run's work.
func (w work) describe(tool toolCall) (call world.Call, mayWrite bool) {
	call = world.Call{ID: tool.id, Writes: w.event.Writes, Places: tool.given}
	call.Script = w.event.Kind == KindOther && !w.event.Inert || tool.unread != nil || tool.hidden
	for _, command := range tool.commands {
		if effect := command.Effect(); effect != shell.NoEffect {
			call.Git, call.Script = call.Git || effect == shell.GitEffect, call.Script || effect == shell.AnyEffect
			call.Places = append(slices.Clip(call.Places), command.Folders()...)
		}
	}
	return call, call.Script || call.Git || len(call.Writes) > 0
}

func (w work) beginCall(tool toolCall, deniedWrites func() []string) {
	call, mayWrite := w.describe(tool)
	if !mayWrite || w.run.Start == "" || w.run.Over() {
		return
	}
	if call.Script {
		call.Denied = deniedWrites()
	}
	if turn := &w.run.Turn; turn.Aside && turn.AsideAt == "" && (call.Script || call.Git) {
		turn.AsideAt, _ = w.world.Snapshot() // Without it the turn counts as an answer.
	}
	w.report(w.world.BeginCall(call))
}

func (w work) endCall(tool toolCall) {
	if call, mayWrite := w.describe(tool); mayWrite && w.run.Start != "" {
		w.report(w.world.EndCall(call))
		if w.event.Background && !w.run.Turn.Background {
			w.run.Turn.Background = true
			w.report(w.world.BeginCall(backgroundCall()))
		}
	}
}

// backgroundCall stands for all the lines that run on after their own calls.
func backgroundCall() world.Call { return world.Call{ID: "background", Script: true} }

// endBackground closes that call once the agent waits for nothing, or the person speaks.
func (w work) endBackground() {
	isOver := w.event.Name == flow.Prompt || w.event.Name == flow.Stop && len(w.event.WaitingFor) == 0
	if w.run.Turn.Background && isOver {
		w.run.Turn.Background = false
		w.report(w.world.EndCall(backgroundCall()))
	}
}
