package flow

import "github.com/flowgate/flowgate/engine/internal/wire"

// Rule is one entry of `rules`. It holds in every state.
type Rule struct {
	Name string
	Pos  Pos
	Mode Mode
	// Deny and Confirm judge each tool call. Generated says that the files
	// under Deny.Write are a generator's to change.
	Deny, Confirm Policy
	Generated     bool
	// Before holds shell entries, and On events. With neither, Require and Do
	// are for the hand-over.
	Before []Text
	On     []string
	// When holds globs, of which a changed file must match one.
	When    []Text
	If      Text
	Require []Text
	Do      []ActionCall
	Message Text
	// ReadsEvent is set when an expression of the rule reads `event`, and
	// AsksAgent when it calls a function that only an agent's session can answer.
	ReadsEvent, AsksAgent bool
}

// Mode is what becomes of a breach. The zero value refuses it.
type Mode string

// The values of Mode.
const (
	Enforce Mode = "enforce"
	Warn    Mode = "warn"
	Off     Mode = "off"
)

// AtHandOver reports whether the rule's Require and Do wait for the hand-over.
func (r *Rule) AtHandOver() bool {
	return r.Before == nil && r.On == nil && len(r.Require)+len(r.Do) > 0
}

// JudgesWork reports whether the rule has anything to say of finished work.
func (r *Rule) JudgesWork() bool {
	return r.Mode != Off && (r.AtHandOver() || r.Deny.Add != nil || r.Deny.Write != nil && !r.Generated)
}

func codeRule(c *wire.Coder, r *Rule) {
	c.String(&r.Name)
	codePos(c, &r.Pos)
	c.String((*string)(&r.Mode))
	codePolicy(c, &r.Deny)
	codePolicy(c, &r.Confirm)
	for _, list := range []*[]Text{&r.Before, &r.When, &r.Require} {
		codeTexts(c, list)
	}
	codeStrings(c, &r.On)
	codeText(c, &r.If)
	codeText(c, &r.Message)
	wire.List(c, &r.Do, codeAction)
	for _, flag := range []*bool{&r.Generated, &r.ReadsEvent, &r.AsksAgent} {
		c.Bool(flag)
	}
	c.Fields().End()
}
