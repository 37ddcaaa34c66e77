package engine

import (
	"slices"
	"strings"
	"unicode"
)

// A gate is a state that waits for the person's word.

// waitingFor lists the person's events that would move the run on, if the
// innermost state has one of its own. One that a whole flow offers makes no gate.
func (t turns) waitingFor() []string {
	offered, own := t.humanEvents(), t.stateAt(t.innermost())
	isOwn := func(event string) bool { return own.Transitions(event) != nil }
	if !slices.ContainsFunc(offered, isOwn) {
		return nil
	}
	var waiting []string
	for _, exit := range (exits{t.probe(withoutCommands{t.world})}).list(func(event string) bool { return slices.Contains(offered, event) }) {
		if exit.To != "" && (exit.Open == nil || *exit.Open) && !slices.Contains(waiting, exit.Event) {
			waiting = append(waiting, exit.Event)
		}
	}
	if !slices.ContainsFunc(waiting, isOwn) {
		return nil
	}
	return waiting
}

// replyAt is the person's prompt or, for plain assent at a gate that takes it,
// the phrase that it stands for.
func (t turns) replyAt(waiting []string) string {
	if !isAssent(t.event.Text) {
		return t.event.Text
	}
	for _, name := range waiting {
		if event, _, _ := t.declaration(name); event.Assent && t.isHuman(name) {
			return t.phrases(name)[0]
		}
	}
	return t.event.Text
}

// isAssent reports whether a reply says yes and nothing else, as "Yes, go ahead." does.
func isAssent(reply string) bool {
	const mostBytes = 80
	if len(reply) > mostBytes || strings.ContainsAny(reply, "?？؟") {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(reply), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",.!;-—", r) })
	rest, agreed := strings.Join(words, " ")+" ", false
	consume := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) (found bool) {
			rest, found = strings.CutPrefix(rest, phrase+" ")
			return found
		})
	}
	for rest != "" {
		if consume("yes", "y", "yep", "yeah", "ok", "okay", "sure", "go ahead", "go on", "go for it", "do it", "proceed", "looks good", "sounds good", "lgtm", "👍") {
			agreed = true
		} else if !consume("please", "thanks", "thank you", "to me", "great") {
			return false
		}
	}
	return agreed
}
