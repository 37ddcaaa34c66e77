package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

// The keys of `expect`.
const (
	claimState      = "state"
	claimPath       = "path"
	claimStatus     = "status"
	claimOutcome    = "outcome"
	claimRefused    = "refused"
	claimConfirm    = "confirm"
	claimLetThrough = "let_through"
	claimSays       = "says"
	claimOmits      = "omits"
	claimNotifies   = "notifies"
	claimRan        = "ran"
	claimHolds      = "holds"
	claimVars       = "vars"
	claimFiles      = "files"
)

// fragment is text that a file must contain.
type fragment string

func (e expectation) refusal() bool {
	return slices.ContainsFunc(e, func(c claim) bool { return c.key == claimRefused && c.want == true })
}

func (p *player) judge(s step, played Played) []Failure {
	var failures []Failure
	// Mistyped data would otherwise pass for an event that moved nothing.
	if !s.expect.refusal() {
		for _, e := range played.Events {
			if e.Decision == engine.Invalid || s.verb == verbStart && len(p.run.Frames) == 0 {
				return []Failure{{Pos: s.pos, Message: e.Reason}}
			}
		}
	}
	for _, c := range s.expect {
		if want, got, ok := p.test(c, played); !ok {
			failures = append(failures, Failure{Pos: c.pos, Message: strings.TrimSpace("expect " + c.key + " " + c.name), Want: want, Got: got})
		}
	}
	return failures
}

func (p *player) test(c claim, played Played) (want, got string, ok bool) {
	wanted := dynamic.Text(c.want)
	switch c.key {
	case claimState:
		ok = slices.Contains(played.Path, wanted) || len(p.run.Frames) > 0 && p.run.Frames[0].State == wanted
		return wanted, played.place(), ok
	case claimPath:
		return same(c.want, played.Path)
	case claimStatus:
		return same(c.want, string(played.Status))
	case claimOutcome:
		return same(c.want, played.Outcome)
	case claimRefused:
		return same(c.want, played.refused())
	case claimConfirm:
		return same(c.want, played.decided(engine.Confirm))
	case claimLetThrough:
		return same(c.want, played.letThrough())
	case claimSays:
		return contains(played.said(), wanted)
	case claimOmits:
		_, got, found := contains(played.said(), wanted)
		return fmt.Sprintf("text without %q", wanted), got, !found
	case claimNotifies:
		return contains(played.gather(func(e Exchange) []string { return []string{e.ToPerson} }), wanted)
	case claimRan:
		return contains(strings.Join(played.Ran, "\n"), wanted)
	case claimHolds:
		value, err := engine.Eval(p.program, p.run, p.project.view(), wanted)
		if err != nil {
			return wanted, err.Error(), false
		}
		return wanted, dynamic.JSON(value), value == true
	case claimVars:
		return p.testVar(c)
	default:
		return p.testFile(c)
	}
}

// testVar finds NAME in the outermost flow that has it, and FLOW.NAME in that flow.
func (p *player) testVar(c claim) (want, got string, ok bool) {
	for _, frame := range p.run.Frames {
		vars, err := engine.ReadVars(frame.Vars, p.project.view())
		if err != nil {
			return dynamic.JSON(c.want), err.Error(), false
		}
		if value, found := vars[strings.TrimPrefix(c.name, frame.Flow+".")]; found {
			return same(c.want, value)
		}
	}
	return dynamic.JSON(c.want), "no such var in " + strings.Join(p.run.Path(), ", "), false
}

func (p *player) testFile(c claim) (want, got string, ok bool) {
	const absent = "no such file"
	saved, err := p.project.view().ReadFile(c.name)
	part, isPart := c.want.(fragment)
	switch {
	case c.want == nil:
		return absent, string(saved), err != nil
	case err != nil:
		return dynamic.JSON(c.want), absent, false
	case isPart:
		return contains(text.Decode(saved), string(part))
	}
	return same(c.want, string(saved))
}

func same(wanted, actual any) (want, got string, ok bool) {
	want, got = dynamic.JSON(dynamic.Plain(wanted)), dynamic.JSON(dynamic.Plain(actual))
	return want, got, want == got
}

// contains pays no heed to where lines are broken.
func contains(whole, part string) (want, got string, ok bool) {
	flat := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	ok = strings.Contains(flat(whole), flat(part))
	if whole == "" {
		whole = "nothing"
	}
	return fmt.Sprintf("text with %q", part), whole, ok
}

func (p Played) decided(decision engine.Decision) bool {
	return slices.ContainsFunc(p.Events, func(e Exchange) bool { return e.Decision == decision })
}

func (p Played) refused() bool { return p.decided(engine.Refuse) || p.decided(engine.Invalid) }

func (p Played) letThrough() bool {
	return slices.ContainsFunc(p.Events, func(e Exchange) bool { return e.LetThrough != "" })
}

func (p Played) said() string {
	return p.gather(func(e Exchange) []string { return []string{e.Reason, e.ToAgent, e.ToPerson} })
}

func (p Played) gather(texts func(Exchange) []string) string {
	var all []string
	for _, e := range p.Events {
		all = append(all, texts(e)...)
	}
	return text.Lines(all...)
}

func (p Played) place() string {
	if len(p.Path) == 0 {
		return "no run"
	}
	return strings.Join(p.Path, " > ")
}
