package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

// turns counts prompts and refused stops, and decides when a stop is let through, so that the agent is
// never trapped.
type turns struct{ *evaluator }

// excuse is why a stop that would be refused is let through.
type excuse struct {
	kind     excuseKind
	question string
}

type excuseKind int

const (
	noExcuse excuseKind = iota
	// The agent has a question, has only answered one, is in plan mode, is
	// waiting for a task, or is making no progress.
	asked
	answered
	planning
	awaiting
	stalled
	// The host ends the turn whatever it is told.
	final
	// Only the person can allow the command that would decide.
	notAllowed
)

func (t turns) excuse(question string, refusal *Refusal) excuse {
	// An answer excuses unfinished work, but not what is wrong with the answer itself.
	isAboutAnswer := slices.ContainsFunc(refusal.Breaches, func(breach Breach) bool { return breach.ofEvent })
	switch {
	case question != "":
		return excuse{asked, question}
	case t.run.Turn.Aside && !isAboutAnswer && !t.hasScriptChanged():
		return excuse{kind: answered}
	case refusal.needsAllowance:
		return excuse{kind: notAllowed}
	case t.event.CannotRefuse:
		return excuse{kind: final}
	case t.event.Planning:
		return excuse{kind: planning}
	case t.hasStalled("") && len(t.event.WaitingFor) > 0:
		return excuse{kind: awaiting}
	case t.hasStalled(""):
		return excuse{kind: stalled}
	}
	return excuse{}
}

// hasScriptChanged reports whether the agent did more than answer, with no call that named a file.
func (t turns) hasScriptChanged() bool {
	if t.run.Turn.AsideAt == "" {
		return false
	}
	done, _ := t.world.Authored(t.run.Turn.AsideAt)
	return len(done.Files) > 0
}

func (t turns) hasStalled(agent string) bool {
	limit := t.program.Config.StopLimit
	if len(t.event.WaitingFor) > 0 {
		limit = min(limit, 1)
	}
	return t.run.Turn.Stalls[cmp.Or(agent, t.event.stopper())] >= limit
}

// stopper is what the main agent's refused stops are counted under. Each set of
// background tasks has a count of its own.
func (e Event) stopper() string {
	tasks := slices.Sorted(slices.Values(slices.Concat(e.WaitingFor, e.LeftRunning)))
	if len(tasks) == 0 {
		return ""
	}
	return fmt.Sprintf("beside %d %x", len(e.WaitingFor), digest(strings.Join(tasks, "\n")))
}

// awaited names the tasks that a stop may be waiting for.
func (e Event) awaited() string {
	const mostShown = 3
	quoted := slices.Concat(e.Subagents, e.WaitingFor)
	for i, task := range quoted {
		quoted[i] = strconv.Quote(task)
	}
	return text.List(quoted, mostShown)
}

// blocksStop asks the innermost state that says either way, so that a nested
// flow can wait for the person inside a state that blocks.
func (t turns) blocksStop() bool {
	for depth := t.innermost(); depth >= 0; depth-- {
		if state := t.stateAt(depth); state.Stop != "" {
			return t.renderText(depth, flow.Text{Text: state.Stop, Pos: state.Pos}) != flow.StopAllow
		}
	}
	return false
}

// goesOn reports whether a state that the stop has entered, at that depth or further in, asks for a hand-over.
func (t turns) goesOn(entered int) bool {
	for depth := entered; entered != notEntered && depth < len(t.run.Frames); depth++ {
		if state := t.stateAt(depth); t.renderText(depth, flow.Text{Text: state.Stop, Pos: state.Pos}) == flow.StopGoOn {
			return true
		}
	}
	return false
}

// countRefusal feeds run.refusals. Waiting for a command or a task is nobody's failure.
func (t turns) countRefusal(refusal *Refusal) {
	if refusal.is(byPending) || t.isWatch() || len(t.event.WaitingFor) > 0 {
		return
	}
	for depth := range t.run.Frames {
		t.run.Frames[depth].Refusals++
	}
}

// noteCall counts a completed write as progress.
func (t turns) noteCall() {
	isShell := t.event.Kind == KindShell
	if len(t.event.Writes) > 0 && (isShell || !t.event.Failed) {
		t.run.Turn.resetStalls()
	}
	if isShell {
		// It may have done anything, such as commit, so the next stop's move is no mere loop.
		t.run.Turn.Left = nil
	}
}

// noteStopsMove counts a stop's own move as progress only if it leads somewhere
// new. A loop that stops alone drive would otherwise renew its allowance for ever.
func (t *Turn) noteStopsMove(from, to []string) {
	left := t.Left
	if place := strings.Join(from, " "); !slices.Contains(left, place) {
		left = append(slices.Clip(left), place)
	}
	if !slices.Contains(left, strings.Join(to, " ")) {
		t.resetStalls()
	}
	t.Left = left
}

func (t *Turn) countStall(agent string) {
	if t.Stalls == nil {
		t.Stalls = map[string]int{}
	}
	t.Stalls[agent]++
}

func (t *Turn) countPrompt() {
	t.Prompts++
	t.resetStalls()
	t.Aside, t.Question, t.Waiting = t.Prompts > 1, "", nil
}

// resetStalls is for when the work has moved on, which gives the agent its full allowance of stops again.
func (t *Turn) resetStalls() { t.Aside, t.AsideAt, t.Stalls, t.Left = false, "", nil, nil }
