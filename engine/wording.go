package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

// wording puts the result of a step into words, for the agent and for the person.
type wording struct {
	*evaluator
	moved *effects
	// excuse is set for a stop that is let through.
	excuse excuse
	// waiting has the person's events that a stop waits for, and stillWaiting
	// those that their reply did not send.
	waiting, stillWaiting []string
	hasReceipt            bool
	// warned is what the config's warn mode did not refuse.
	warned *Refusal

	out *Outcome
	// briefsInRefusal makes the state's instructions part of a stop's Reason.
	briefsInRefusal bool
	listedWays      bool
}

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

// describe fills in an outcome's decision and all of its texts.
func (w *wording) describe(refusal *Refusal, out *Outcome) {
	w.out, out.Refusal = out, refusal
	switch {
	case refusal == nil && w.warned != nil:
		w.warned.Place = cmp.Or(w.warned.Place, w.place())
		out.Refusal, out.LetThrough, out.Pending = w.warned, "mode: warn", w.warned.is(byPending)
		if !w.link.hasRun {
			w.warnInstead(w.warned)
		}
	case refusal == nil:
	case w.excuse.kind != noExcuse:
		out.LetThrough, out.Pending = w.letThrough(refusal), refusal.is(byPending)
	default:
		said := w.reasonFor(refusal)
		out.Decision, out.Reason, out.Pending = refusal.decision(), said.String(), refusal.is(byPending)
		if refusal.fired != "" && w.event.isHook() {
			w.tellPerson(fmt.Sprintf("your %q did not go through. %s", refusal.fired, text.Line(cmp.Or(said.detail, text.Lines(said.headline, said.advice)), noticeBytes)))
		}
	}
	if len(w.run.Frames) > 0 && out.Decision != Invalid {
		w.addressAgent()
		w.describeWaiting()
	}
	if w.event.Name == flow.Prompt && refusal == nil && w.moved.entered == notEntered && len(w.moved.taken) == 0 && !w.link.hasRun {
		w.tellOfIdleWord()
	}
	w.addressPerson()
}

func (w *wording) tellPerson(notice string) { w.moved.notices = appendText(w.moved.notices, notice) }

// acknowledge answers a word of the person's with the notes that it led to. A
// move that leaves none speaks for itself.
func (w *wording) acknowledge(event string, hasMoved bool, notes []string) {
	switch {
	case len(notes) > 0:
		w.tellPerson(fmt.Sprintf("your %q went through, and the receipt will say: %s", event, text.Line(strings.Join(notes, "; "), 2*noticeBytes)))
	case !hasMoved && len(w.moved.notices) == 0:
		w.tellPerson(fmt.Sprintf("your %q went through in %s, with nothing to note.", event, w.place()))
	}
}

// tellOfIdleWord answers a prompt that looks like a word for flowgate, and is none here.
func (w *wording) tellOfIdleWord() {
	word, isAddressed := strings.CutPrefix(barePhrase(w.event.Text), commandPrefix)
	if isAddressed && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
		w.tellPerson(fmt.Sprintf("nothing is waiting for %q, so your prompt only went to the agent.", word))
	}
}

// describeWaiting tells the person what only they can set going.
func (w *wording) describeWaiting() {
	replies := func(events []string) string {
		quoted := make([]string, len(events))
		for i, name := range events {
			quoted[i] = strconv.Quote(w.phrases(name)[0])
		}
		return strings.Join(quoted, " or ")
	}
	switch {
	case w.isWatch():
		if w.run.Status == Paused && (w.event.Name == flow.SessionStart || w.event.Name == flow.Prompt) {
			w.tellPerson(`the rules are paused in this session. Send "flowgate resume" to have them hold again.`)
		}
	case w.run.Status == Paused && w.event.Name == flow.SessionStart:
		w.tellPerson(w.place() + ` is paused. Send "flowgate resume" to go on.`)
	case len(w.stillWaiting) > 0:
		w.tellPerson(fmt.Sprintf(`%s still waits: reply %s to go on, or "flowgate abort" to cancel.`, w.place(), replies(w.stillWaiting)))
	// A flow that notifies at a stop in the same state says it in its own words.
	case len(w.waiting) > 0 && (w.moved.entered != notEntered || !w.moved.notified):
		w.tellPerson(fmt.Sprintf("%s is waiting for you: reply %s.", w.place(), replies(w.waiting)))
	}
}

func (w *wording) addressPerson() {
	notices := w.moved.notices
	if w.hasReceipt && w.run.Status == Finished {
		notices = append([]string{w.run.Receipt.brief(w.run.Outcome)}, notices...)
	}
	switch turn := &w.run.Turn; {
	case w.event.isHook() && w.event.Name != flow.SessionEnd:
		notices, turn.Untold = appendText(nil, text.Lines(turn.Untold, text.Lines(notices...))), ""
	case !w.event.Unheard && !w.event.Human && !w.run.Over():
		// The person does not read what a command prints in the agent's shell.
		turn.Untold = text.ClipMiddle(text.Lines(turn.Untold, text.Lines(notices...)), saidBytes)
	}
	if len(notices) > 0 {
		w.out.ToPerson = text.Clip(voice+text.Lines(notices...), unmetBytes)
	}
}

func (w *wording) addressAgent() {
	from, briefing := w.briefingDepth()
	if !w.reachesAgent() {
		w.keepForLater(briefing)
		return
	}
	said := w.takeSaid(briefing)
	switch message := w.compose(said, from, briefing); {
	case message == "":
	case w.event.isStop():
		w.out.Reason = text.Lines(w.out.Reason, message)
	default:
		w.out.ToAgent = voice + message
	}
}

// reachesAgent reports whether anyone reads what the reply says to the agent.
func (w *wording) reachesAgent() bool {
	switch {
	case w.event.isStop():
		// Only a refusal reaches an agent that is stopping.
		return w.out.Decision == Refuse
	case w.event.isHook():
		return !w.event.Unheard && w.event.Name != flow.SessionEnd
	}
	return true
}

// takeSaid returns what actions said, with whatever had been kept for the main agent.
func (w *wording) takeSaid(briefing bool) []string {
	said, turn := w.moved.said, &w.run.Turn
	switch {
	case w.event.Unheard && !w.event.isStop():
		// This is a command in a terminal: the person reads it now, and the agent later.
		w.keepForAgent(briefing)
	case w.event.Agent == "":
		said = appendText(nil, text.Lines(turn.Unsaid, text.Lines(said...)))
		turn.Unsaid, turn.Unbriefed = "", false
	case w.moved.entered != notEntered:
		turn.Unbriefed = true
	}
	return said
}

// compose fits remarks and any briefing into the room that a refusal leaves.
func (w *wording) compose(said []string, from int, briefing bool) string {
	var headline, instructions, waysOut string
	if briefing {
		headline, instructions = w.headline(), w.instructions(from)
		if w.event.Agent == "" && !w.run.Over() && !w.listedWays {
			waysOut = w.waysInBriefing(from, instructions)
		}
		if w.event.Agent == "" && !w.run.Over() && from == 0 && !w.isQuiet() {
			instructions = text.Lines(instructions, w.rulesAhead())
		}
	}
	switch {
	case w.briefsInRefusal:
		// The refusal has already named the place.
		headline, waysOut = "", text.Lines(waysOut, askAdvice)
	// A subagent that has no instructions needs no word of the run.
	case briefing && (w.isQuiet() || w.event.Agent != "" && instructions == ""):
		headline, waysOut = "", ""
	}
	if w.event.Name == flow.SessionStart {
		said = appendText(said, w.progressReport())
	}
	said = appendText(said, w.reminder(briefing))
	remarks := text.Clip(text.Lines(append(said, w.newProblems())...), max(saidBytes, replyBytes/2-len(w.out.Reason)))
	room := replyBytes - len(w.out.Reason) - len(remarks) - len(headline) - len(waysOut)
	return text.Lines(remarks, headline, text.Clip(instructions, room), waysOut)
}

// isQuiet reports whether the agent is to hear no more than instructions and refusals.
func (w *wording) isQuiet() bool {
	for depth := range w.run.Frames {
		if w.stateAt(depth).Quiet {
			return true
		}
	}
	return false
}

// briefingDepth says whether the agent gets instructions, and from which frame.
func (w *wording) briefingDepth() (from int, wanted bool) {
	entered := w.moved.entered
	if w.run.Over() {
		return 0, entered != notEntered
	}
	if w.run.Status != Active || w.isWatch() {
		return 0, false
	}
	switch w.event.Name {
	case flow.SessionStart, flow.Prompt, flow.Compact, flow.SubagentStart, flow.PlanAccepted:
		return 0, true
	}
	if w.run.Turn.Unbriefed && w.event.Agent == "" && (w.event.isHook() || !w.event.Unheard) {
		return 0, true
	}
	if entered != notEntered {
		return min(entered, w.innermost()), true
	}
	return w.innermost(), w.briefsInRefusal
}

func (w *wording) headline() string {
	if w.run.Over() {
		return fmt.Sprintf("%s finished: %s.", w.run.Frames[0].Flow, w.run.Outcome)
	}
	return "You are in " + strings.Join(w.run.Path(), " > ") + "."
}

func (w *wording) instructions(from int) string {
	return w.stateTexts(from, func(state *flow.State) flow.Text { return state.Instructions })
}

// stateTexts renders one text of each state from a depth inwards.
func (w *wording) stateTexts(from int, pick func(*flow.State) flow.Text) string {
	var texts []string
	for depth := from; depth < len(w.run.Frames); depth++ {
		texts = appendText(texts, w.renderText(depth, pick(w.stateAt(depth))))
	}
	return strings.Join(texts, "\n\n")
}

func (w *wording) progressReport() string {
	var reports []string
	for depth := range w.run.Frames {
		// Nested flows often know the same facts.
		outer := reports
		for line := range strings.SplitSeq(strings.TrimSpace(w.renderText(depth, w.flowAt(depth).Progress)), "\n") {
			if !slices.Contains(outer, line) {
				reports = append(reports, line)
			}
		}
	}
	return text.Clip(text.Lines(reports...), saidBytes)
}

// keepForLater holds what the agent cannot hear now. After the run's end there
// is no later, so the person gets it.
func (w *wording) keepForLater(briefing bool) {
	w.tellPerson(w.newProblems())
	if w.run.Over() {
		w.moved.notices = append(w.moved.notices, w.moved.said...)
		return
	}
	if w.out.Decision == Refuse && w.event.Name != flow.BeforeTool && !w.link.hasRun {
		w.moved.said = append(w.moved.said, strings.TrimPrefix(w.out.Reason, voice))
	}
	w.keepForAgent(briefing)
	if w.event.isToolCall() && w.run.Reminders[w.event.Agent].Sum != 0 {
		w.countCall()
	}
}

// keepForAgent leaves what was said, and any briefing, to the next reply that reaches the main agent.
func (w *wording) keepForAgent(briefing bool) {
	turn := &w.run.Turn
	turn.Unbriefed = turn.Unbriefed || briefing || w.moved.entered != notEntered
	turn.Unsaid = text.ClipMiddle(text.Lines(turn.Unsaid, text.Lines(w.moved.said...)), saidBytes)
}

func appendText(texts []string, text string) []string {
	if text = strings.TrimSpace(text); text != "" {
		return append(texts, text)
	}
	return texts
}
