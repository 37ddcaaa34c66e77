package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

// voice begins all that flowgate says. Adapters know an echoed refusal by it.
const voice = "flowgate: "

// Sizes in bytes. The whole reply stays inside the smallest cap of any host,
// 10,000, and each part has its own so that none can crowd out the way out.
const (
	replyBytes     = 9000
	unmetBytes     = 3500
	saidBytes      = 2500
	noticeBytes    = 240
	conditionBytes = 120
)

func (s *step) refuse(headline, unmet, wayOut string) {
	s.decide(Refuse, headline, unmet, wayOut)
}

func (s *step) invalid(err error) { s.decide(Invalid, err.Error(), "", "") }

func (s *step) decide(decision Decision, headline, unmet, wayOut string) {
	s.unmet = unmet
	s.out.Decision = decision
	s.out.Reason = voice + lines(text.Clip(headline, unmetBytes/4), text.ClipMiddle(unmet, unmetBytes), wayOut)
}

// summary is the refusal in one line, for the person.
func (s *step) summary() string {
	return text.Line(cmp.Or(s.unmet, strings.TrimPrefix(s.out.Reason, voice)), noticeBytes)
}

// speak puts into words what the step has for the agent and for the person.
func (s *step) speak() {
	if len(s.run.Frames) > 0 && s.out.Decision != Invalid {
		s.addressAgent()
	}
	if s.run.Status == Finished && s.entered != notEntered && !s.leftNothing {
		s.notices = append([]string{s.run.Receipt.brief(s.run.Outcome)}, s.notices...)
	}
	switch turn := &s.run.Turn; {
	case s.isHook() && s.event.Name != flow.SessionEnd:
		s.notices, turn.Untold = appendText(nil, lines(turn.Untold, lines(s.notices...))), ""
	case !s.event.Unheard && !s.event.Human && !s.run.Over():
		// The person does not read what a command prints in the agent's shell.
		turn.Untold = text.ClipMiddle(lines(turn.Untold, lines(s.notices...)), saidBytes)
	}
	if len(s.notices) > 0 {
		s.out.ToPerson = text.Clip(voice+lines(s.notices...), unmetBytes)
	}
}

func (s *step) addressAgent() {
	from, briefing := s.briefingDepth()
	if !s.hasReader() {
		s.keepForLater(briefing)
		return
	}
	said := s.takeSaid(briefing)
	switch message := s.compose(said, from, briefing); {
	case message == "":
	case s.isStop():
		s.out.Reason = lines(s.out.Reason, message)
	default:
		s.out.ToAgent = voice + message
	}
}

// hasReader reports whether anyone reads what the reply says to the agent.
func (s *step) hasReader() bool {
	switch {
	case s.isStop():
		// Only a refusal reaches an agent that is stopping.
		return s.out.Decision == Refuse
	case s.isHook():
		return !s.event.Unheard && s.event.Name != flow.SessionEnd
	}
	return true
}

// takeSaid returns what actions said, and settles what the main agent is owed.
func (s *step) takeSaid(briefing bool) []string {
	said, turn := s.said, &s.run.Turn
	switch {
	case s.event.Unheard && !s.isStop():
		// A command in a terminal: the person reads this now, the agent later.
		s.owe(briefing)
	case s.event.Agent == "":
		said = appendText(nil, lines(turn.Unsaid, lines(said...)))
		turn.Unsaid, turn.Unbriefed = "", false
	case s.entered != notEntered:
		turn.Unbriefed = true
	}
	return said
}

// compose fits remarks and any briefing into the room that a refusal leaves.
func (s *step) compose(said []string, from int, briefing bool) string {
	var headline, instructions, waysOut string
	if briefing {
		headline, instructions = s.headline(), s.instructions(from)
		if s.event.Agent == "" && !s.run.Over() && !strings.Contains(s.out.Reason, "Ways out:") {
			waysOut = s.waysOut()
		}
	}
	// A subagent that has no instructions needs no word of the run.
	if briefing && !s.briefed && (s.isQuiet() || s.event.Agent != "" && instructions == "") {
		headline, waysOut = "", ""
	}
	if s.briefed {
		// The refusal has already named the place.
		headline, waysOut = "", lines(waysOut, askAdvice)
	}
	if s.event.Name == flow.SessionStart {
		said = appendText(said, s.progressReport())
	}
	said = appendText(said, s.reminder(briefing))
	remarks := text.Clip(lines(append(said, s.newProblems())...), max(saidBytes, replyBytes/2-len(s.out.Reason)))
	room := replyBytes - len(s.out.Reason) - len(remarks) - len(headline) - len(waysOut)
	return lines(remarks, headline, text.Clip(instructions, room), waysOut)
}

// isQuiet reports whether the agent is to hear no more than instructions and refusals.
func (s *step) isQuiet() bool {
	for depth := range s.run.Frames {
		if s.stateAt(depth).Quiet {
			return true
		}
	}
	return false
}

// briefingDepth says whether the agent gets instructions, and from which frame.
func (s *step) briefingDepth() (from int, wanted bool) {
	if s.run.Over() {
		return 0, s.entered != notEntered
	}
	if s.run.Status != Active {
		return 0, false
	}
	switch s.event.Name {
	case flow.SessionStart, flow.Prompt, flow.Compact, flow.SubagentStart:
		return 0, true
	}
	if s.run.Turn.Unbriefed && s.event.Agent == "" && (s.isHook() || !s.event.Unheard) {
		return 0, true
	}
	if s.entered != notEntered {
		return min(s.entered, s.innermost()), true
	}
	return s.innermost(), s.briefed
}

func (s *step) headline() string {
	if s.run.Over() {
		return fmt.Sprintf("%s finished: %s.", s.run.Frames[0].Flow, s.run.Outcome)
	}
	return "You are in " + strings.Join(s.run.Path(), " > ") + "."
}

// keepForLater holds what the agent cannot hear now. After the run's end there
// is no later, so the person gets it.
func (s *step) keepForLater(briefing bool) {
	if problems := s.newProblems(); problems != "" {
		s.notices = append(s.notices, problems)
	}
	if s.run.Over() {
		s.notices = append(s.notices, s.said...)
		return
	}
	if s.out.Decision == Refuse && s.event.Name != flow.BeforeTool {
		s.said = append(s.said, strings.TrimPrefix(s.out.Reason, voice))
	}
	s.owe(briefing)
	if s.isToolCall() && s.run.Reminders[s.event.Agent].Sum != 0 {
		s.countCall()
	}
}

func (s *step) owe(briefing bool) {
	turn := &s.run.Turn
	turn.Unbriefed = turn.Unbriefed || briefing || s.entered != notEntered
	turn.Unsaid = text.ClipMiddle(lines(turn.Unsaid, lines(s.said...)), saidBytes)
}

// lines joins the texts that are not empty.
func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), "\n")
}

func appendText(texts []string, text string) []string {
	if text = strings.TrimSpace(text); text != "" {
		return append(texts, text)
	}
	return texts
}
