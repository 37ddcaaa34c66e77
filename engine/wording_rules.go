package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

// describeBreaches gives each its share of the room, so that a long log hides no other rule.
func describeBreaches(breaches []Breach) string {
	var described []string
	for _, breach := range breaches {
		head := fmt.Sprintf("- %s (%s:%d): ", breach.Rule, breach.Pos.File, breach.Pos.Line)
		body := strings.ReplaceAll(text.Lines(strings.TrimSpace(breach.Message), breach.Detail), "\n", "\n  ")
		described = append(described, head+text.ClipMiddle(body, max(unmetBytes/len(breaches)-len(head), conditionBytes)))
	}
	return text.Lines(described...)
}

// describeListed says what a deny or confirm list found.
func describeListed(r *Refusal) string {
	if r.confirm {
		return doing(r) + " needs the person's consent (" + r.Rule + ")"
	}
	return doing(r) + " is denied (" + r.Rule + ")"
}

// doing names the part of a call that a list names.
func doing(r *Refusal) string {
	switch r.list() {
	case toolsList:
		return "the tool " + r.Subject
	case writeList:
		return "writing " + r.Subject
	case readList:
		return "reading " + r.Subject
	case addList:
		return fmt.Sprintf("adding a line that matches `%s` at %s", strings.Join(r.Entries, "` or `"), r.Subject)
	}
	return "running `" + r.Subject + "`"
}

func (w *wording) reasonForRules(r *Refusal) reason {
	rules, ask := "a rule", " "+askAdvice
	if len(r.Breaches) > 1 {
		rules = text.Count(len(r.Breaches), "rule")
	}
	if w.event.Agent != "" {
		ask = " If you cannot, say why in your report."
	}
	switch {
	case r.Rule != "":
		return reason{"this call is the person's to allow.", r.Detail, onceAdvice}
	case r.confirm:
		return reason{"this call is the person's to allow.", r.Detail, ""}
	case r.fired != "":
		return reason{fmt.Sprintf("%s is refused by %s.", r.fired, rules), r.Detail, "Resolve this, then send it again."}
	case w.event.Name == flow.BeforeTool:
		return reason{"this call is refused by " + rules + ".", r.Detail, "Keep to that." + ask}
	case w.event.isStop():
		return reason{"do not stop yet: this breaks " + rules + ".", r.Detail, "Resolve this, then stop again." + ask}
	}
	return reason{"this breaks " + rules + ".", r.Detail, ""}
}

const onceAdvice = `Their reply "allow" gives consent, for this line on this branch until the session ends.`

// warnInstead tells both sides of what the config's warn mode did not refuse.
func (w *wording) warnInstead(r *Refusal) {
	said := w.reasonFor(r)
	w.briefsInRefusal = false
	w.tellPerson("not enforced (mode: warn): " + text.Line(text.Lines(said.headline, said.detail), 2*noticeBytes))
	if !w.event.isStop() {
		w.moved.said = append(w.moved.said, text.Lines("warning; in warn mode this goes ahead all the same:", said.headline, text.ClipMiddle(said.detail, saidBytes)))
	}
}

// rulesAhead tells an agent that may have to plan its work what the standing rules will ask of that.
func (w *wording) rulesAhead() string {
	const mostBytes = 800
	if w.link.ruling == nil {
		return ""
	}
	var asked []string
	for _, rule := range w.link.ruling.standing.Rules {
		if rule.AtHandOver() && rule.Require != nil && !rule.ReadsEvent && rule.Mode != flow.Off {
			message, _, _ := strings.Cut(rule.Message.Text, "{{")
			asked = append(asked, strings.TrimSuffix("- "+rule.Name+": "+text.Line(message, conditionBytes), ": "))
		}
	}
	if len(asked) == 0 {
		return ""
	}
	return text.Clip(text.Lines("The finished work must also keep these rules, where they apply:", text.Lines(asked...)), mostBytes)
}

func describeRuleNames(breaches []Breach) string {
	const mostShown = 10
	return "rules not kept: " + text.List(ruleNames(breaches), mostShown)
}

func ruleNames(breaches []Breach) []string {
	var names []string
	for _, breach := range breaches {
		names = append(names, breach.Rule)
	}
	return slices.Compact(names)
}
