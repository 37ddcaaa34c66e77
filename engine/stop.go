package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

const askAdvice = "If you need the person, run `flowgate ask \"QUESTION\"` and stop."

// stop decides whether the main agent may end its turn.
func (s *step) stop() {
	question := s.run.Turn.Question
	s.run.Turn.Question = ""
	known := len(s.problems)
	err := s.raiseStop()
	blocked := false
	switch {
	case err != nil:
		s.unmet = err.Error()
	case len(s.problems) > known && !s.run.Over():
		s.unmet, s.problems = strings.Join(s.problems[known:], "\n"), s.problems[:known]
	case !s.run.Over() && s.blocksStop():
		s.unmet, blocked = s.whatIsUnmet(), true
	default:
		s.endTurn()
		return
	}
	if excuse := s.excuse(question); excuse != "" {
		s.letThrough(excuse)
		s.endTurn()
		return
	}
	s.countStall()
	switch headline := "do not stop yet, in " + s.place() + "."; {
	case s.out.Pending:
		s.refuse(s.place()+" is waiting for a result (pending).", s.unmet, "Stop again to pick it up.")
	case blocked || s.entered != notEntered && !s.forwarded:
		s.refuse(headline, s.unmet, "")
		s.briefed = true
	default:
		s.refuse(headline, s.unmet, "Resolve this, then stop again. "+askAdvice)
	}
	s.countRefusal()
}

func (s *step) subagentStop() {
	err := s.raiseStop()
	switch {
	case err == nil:
		delete(s.run.Turn.Stalls, s.event.Agent)
	case s.run.Turn.Stalls[s.event.Agent] >= s.program.Config.StopLimit:
		s.unmet = err.Error()
		s.letThrough(s.stallExcuse())
	default:
		s.countStall()
		s.refuse("do not stop yet, in "+s.place()+".", err.Error(), "Resolve this, then stop again.")
	}
}

func (s *step) isStop() bool { return s.event.Name == flow.Stop || s.event.Name == flow.SubagentStop }

// raiseStop counts a stop's own move as progress only if it leads somewhere
// new. A loop that stops alone drive would otherwise renew its allowance for ever.
func (s *step) raiseStop() error {
	from, moves := strings.Join(s.run.Path(), " "), s.run.Moves
	if err := s.raiseHook(); err != nil || s.run.Moves == moves {
		return err
	}
	left := s.run.Turn.Left
	if !slices.Contains(left, from) {
		left = append(slices.Clip(left), from)
	}
	if !slices.Contains(left, strings.Join(s.run.Path(), " ")) {
		s.progress()
	}
	s.run.Turn.Left = left
	return nil
}

// blocksStop asks the innermost state that says either way, so that a nested
// flow can wait for the person inside a state that blocks.
func (s *step) blocksStop() bool {
	for depth := s.innermost(); depth >= 0; depth-- {
		if state := s.stateAt(depth); state.Stop != "" {
			return s.renderText(depth, flow.Text{Text: state.Stop, Pos: state.Pos}) != flow.StopAllow
		}
	}
	return false
}

// excuse says why a stop that would be refused is not, or "".
func (s *step) excuse(question string) string {
	switch {
	case question != "":
		return "the agent asks: " + text.Line(question, noticeBytes)
	case s.run.Turn.Aside:
		return "the agent only answered you"
	case s.run.Turn.Stalls[""] >= s.program.Config.StopLimit:
		return s.stallExcuse()
	}
	return ""
}

func (s *step) stallExcuse() string {
	return "stop let through after " + text.Count(s.program.Config.StopLimit, "refusal") + " with no progress"
}

func (s *step) letThrough(excuse string) {
	s.out.LetThrough = excuse
	what := ""
	if s.unmet != "" {
		what = " (" + text.Line(s.unmet, noticeBytes) + ")"
	}
	s.notices = append(s.notices, fmt.Sprintf("%s is unfinished%s; %s", s.place(), what, excuse))
	s.notices = appendText(s.notices, s.unmentionedFailures(what))
}

func (s *step) countStall() {
	if s.run.Turn.Stalls == nil {
		s.run.Turn.Stalls = map[string]int{}
	}
	s.run.Turn.Stalls[s.event.Agent]++
}

// countRefusal feeds run.refusals. Waiting for a command is nobody's failure.
func (s *step) countRefusal() {
	if s.out.Pending {
		return
	}
	for depth := range s.run.Frames {
		s.run.Frames[depth].Refusals++
	}
}

func (s *step) countPrompt() {
	turn := &s.run.Turn
	turn.Prompts++
	s.progress()
	turn.Aside, turn.Question, turn.Waiting = turn.Prompts > 1, "", nil
}

func (s *step) progress() { s.run.Turn.Aside, s.run.Turn.Stalls, s.run.Turn.Left = false, nil, nil }
