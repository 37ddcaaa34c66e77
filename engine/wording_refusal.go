package engine

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

const askAdvice = "If you need the person, run `flowgate ask \"QUESTION\"` and stop."

// reason is a refusal in words: what was refused, what is unmet, and what to do.
type reason struct{ headline, detail, advice string }

func (r reason) String() string {
	return voice + text.Lines(text.Clip(r.headline, unmetBytes/4), text.ClipMiddle(r.detail, unmetBytes), r.advice)
}

func (w *wording) reasonFor(r *Refusal) reason {
	switch r.Kind {
	case byInvalid:
		return reason{headline: r.Detail}
	case byRules:
		return w.reasonForRules(r)
	case byInactive:
		if w.run.Status == Paused {
			return reason{headline: r.Place + " is paused.", advice: "`flowgate resume` goes on with it."}
		}
		return reason{headline: fmt.Sprintf("run %s is over (%s).", w.run.ID, w.run.Status), advice: "`flowgate start FLOW` begins another."}
	}
	switch name := w.event.Name; {
	case r.fired != "" || isFired(name) && !strings.HasPrefix(name, flow.RunPrefix):
		return w.reasonForEvent(r)
	case name == flow.BeforeTool:
		return w.reasonForCall(r)
	case w.event.isStop():
		return w.reasonForStop(r)
	case name == RunReload:
		return reason{"the edit was not applied.", r.Detail, ""}
	case name == RunGoto:
		return reason{"cannot go to " + w.event.Text + ".", r.Detail, ""}
	case name == RunStart && r.Kind == byPending:
		return reason{w.program.Root + " is waiting for a result (pending).", r.Detail, "Start it again to pick the result up."}
	case name == RunStart:
		return reason{"cannot start " + w.program.Root + ".", r.Detail, ""}
	}
	// Nothing can be blocked at any other hook, so the agent is only told.
	return reason{r.Place + " is not satisfied:", r.Detail, ""}
}

func (w *wording) reasonForEvent(r *Refusal) reason {
	name := r.Subject
	switch refused := fmt.Sprintf("%s is refused in %s.", name, r.Place); r.Kind {
	case byPersonsEvent:
		return reason{
			headline: name + " is the person's to give, not yours.",
			advice:   fmt.Sprintf("Tell them what needs deciding and stop; they reply %q or run `flowgate approve %s`.", w.phrases(name)[0], name),
		}
	case byMissingData:
		return reason{
			headline: fmt.Sprintf("%s needs more than a word: %s.", name, r.Detail),
			advice:   fmt.Sprintf("The person sends it with `flowgate approve %s`.", w.fireUsage(name)),
		}
	case byUnknownEvent:
		hint := ""
		if known := w.firedEvents(); len(known) > 0 {
			hint = "; " + choices(name, known)
		}
		return reason{headline: fmt.Sprintf("%s takes no event %q%s", r.Place, name, hint), advice: w.waysOut()}
	case byNotWaiting:
		return reason{headline: r.Place + " is not waiting for anything from you.", advice: w.waysOut()}
	case byPending:
		return reason{name + " is waiting for a result (pending).", r.Detail, "Send it again to pick the result up."}
	case byNoTransition:
		return reason{refused, r.Detail, w.waysOut()}
	default:
		return reason{refused, r.Detail, "Resolve this, then send it again."}
	}
}

func (w *wording) reasonForStop(r *Refusal) reason {
	said := reason{"do not stop yet, in " + r.Place + ".", r.Detail, "Resolve this, then stop again."}
	switch {
	case w.event.Name == flow.SubagentStop:
	case r.handsOver:
		said, w.briefsInRefusal = reason{headline: "go on, in " + strings.Join(w.run.Path(), " > ") + "."}, true
	case r.Kind == byPending:
		said.headline, said.advice = r.Place+" is waiting for a result (pending).", "Stop again to pick it up."
	case r.Kind == byState || w.moved.hasArrived():
		said.advice, w.briefsInRefusal = "", true
	default:
		said.advice += " " + askAdvice
	}
	return said
}

func (w *wording) reasonForCall(r *Refusal) reason {
	ask := " " + askAdvice
	switch r.Kind {
	case byPersonsCommand:
		return reason{headline: "`flowgate " + r.Subject + "` is the person's command, not yours.", advice: "They can run it themselves." + ask}
	case byStateWrite:
		return reason{headline: "only flowgate writes to " + cmp.Or(r.Subject, world.StateDir) + ".", advice: "`flowgate status` shows the run and its ways out."}
	case byStateErase:
		return reason{
			headline: "this would erase the run, which is kept in the ignored folder " + world.StateDir + ".",
			advice:   "Leave that out, as with `git clean -x -e .flowgate`, or name the paths that you mean.",
		}
	case byProcessEdit:
		doing := "changing " + r.Subject
		if r.Rule == shellList {
			doing = "running `" + r.Subject + "`"
		}
		if w.isWatch() {
			return reason{headline: doing + " needs the person's consent."}
		}
		return reason{headline: fmt.Sprintf("%s while %s is under way needs the person's consent.", doing, w.run.Frames[0].Flow)}
	case byMainsEvent:
		return reason{headline: r.Subject + " is the main agent's to send, not a subagent's.", advice: "Go on with your task, and say in your report if it is needed."}
	case byUnreadable:
		return reason{headline: fmt.Sprintf("%s cannot check this call: %s.", r.Place, r.Detail), advice: "Split it into shorter calls."}
	case byPending:
		return reason{r.Place + " is waiting for a result (pending).", r.Detail, "Try this call again to pick it up."}
	case byPolicy:
		return w.reasonForPolicy(r)
	}
	const mostShown = 3
	call := "this " + w.event.Tool + " call"
	if len(w.event.Writes) > 0 {
		call = "writing " + text.List(w.event.Writes, mostShown)
	}
	if w.event.Agent != "" {
		ask = ""
	}
	return reason{fmt.Sprintf("%s does not allow %s.", r.Place, call), r.Detail, "Resolve this first, or go on without it." + ask}
}

func (w *wording) reasonForPolicy(r *Refusal) reason {
	const mostShown = 10
	key, list, _ := strings.Cut(r.Rule, ".")
	if list == onceList {
		return reason{headline: fmt.Sprintf("in %s, running `%s` needs the person's consent (%s). %s", r.Place, r.Subject, r.Rule, onceAdvice)}
	}
	rule := r.Rule
	switch {
	case key == allowKey && len(r.Entries) == 0:
		rule += " is empty"
	case key == allowKey:
		rule += ": only " + text.List(r.Entries, mostShown)
	case list != shellList && list != addList:
		rule += ": " + r.Entries[0]
	}
	if r.confirm {
		return reason{headline: fmt.Sprintf("in %s, %s needs the person's consent (%s).", r.Place, doing(r), rule)}
	}
	said := reason{headline: fmt.Sprintf("%s does not allow %s (%s).", r.Place, doing(r), rule), advice: "Go on without it. " + askAdvice}
	if w.event.Agent != "" {
		said.advice = "Go on without it, or say in your report why it is needed."
	} else if !w.isQuiet() {
		said.advice = text.Lines(said.advice, w.waysOut())
	}
	return said
}

// letThrough tells the person what is unfinished at a stop that was not refused after all.
func (w *wording) letThrough(r *Refusal) (why string) {
	const mostShown = 5
	switch w.excuse.kind {
	case asked:
		why = "the agent asks: " + text.Line(w.excuse.question, noticeBytes)
	case answered:
		why = "the agent only answered you"
	case notAllowed:
		why = "send `flowgate allow`, and it can be checked"
	case planning:
		why = "the agent is in plan mode"
	case awaiting:
		why = "the agent waits for " + w.event.awaited()
	case final:
		why = "the host cannot keep the agent going"
	default:
		why = "stop let through after " + text.Count(w.program.Config.StopLimit, "refusal") + " with no progress"
	}
	what, broke := r.Detail, testLog{w.evaluator}.newFailures()
	if len(broke) > 0 {
		// Their names tell the person more than the beginning of a log.
		what = "failing: " + text.List(broke, mostShown)
	}
	if r.Kind == byRules {
		what = describeRuleNames(r.Breaches)
	}
	if what != "" {
		what = " (" + text.Line(what, noticeBytes) + ")"
	}
	notice := fmt.Sprintf("%s is unfinished%s; %s", r.Place, what, why)
	if w.isWatch() {
		notice = fmt.Sprintf("the work is unfinished%s; %s", what, why)
	}
	if r.Kind == byRules && w.excuse.kind != asked {
		notice += `. Send "flowgate abort" to take it as it is.`
	}
	w.tellPerson(notice)
	return why
}
