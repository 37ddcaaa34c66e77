// Package flow reads flow and config files into checked definitions, and
// reports what is wrong with them.
package flow

import (
	"github.com/flowgate/flowgate/engine/internal/wire"
	"github.com/flowgate/flowgate/internal/diag"
)

// Pos is a place in a file: File, and Line and Col, which count from 1, Col in
// characters.
type Pos = diag.Pos

// Diagnostic is one problem in a file. An error from a Loader that concerns a
// file's content wraps one for each.
type Diagnostic = diag.Diagnostic

// Text is a string as written: a name, an expression, or literal text with
// placeholders. An absent one has no Text.
type Text struct {
	Text string
	Pos  Pos
}

// Value is flow data as written: a string with placeholders, an int, a
// float64, a bool, or a []any or map[string]any of those.
type Value struct {
	Data any
	Pos  Pos
}

// Binding gives a name a value: one entry of `with`, of `set`, or of an
// action's arguments.
type Binding struct {
	Name  string
	Value Value
}

// Flow is one state machine, with everything that it extends merged in.
type Flow struct {
	Name        string
	Description string
	Pos         Pos
	Params      []Declaration
	Vars        []Declaration
	Artifacts   []Text
	Events      map[string]Event
	Initial     string
	Invariants  []Invariant
	// Progress tells how far the project has come, for `status` and a new session.
	Progress Text
	Level
	// Rules hold in every state. RuleFiles is set for standing rules, and names
	// the files that they came from.
	Rules     []Rule
	RuleFiles []string
	Tracking  Tracking
	// Notes are lines for the receipt of any run that enters this flow.
	Notes []string

	named      wire.Table[Named]
	stateNames []string
	// states decode themselves on first use when the flow comes from a pin.
	states map[string]func() *State
}

// State returns the named state, or nil.
func (f *Flow) State(name string) *State {
	if state := f.states[name]; state != nil {
		return state()
	}
	return nil
}

// StateNames lists the states in the order in which they were written.
func (f *Flow) StateNames() []string { return f.stateNames }

// Level is what both a state and a whole flow can say. An event travels
// through levels from the innermost outwards.
type Level struct {
	On      []Handler
	Always  []Transition
	Allow   Policy
	Deny    Policy
	Confirm Policy
}

// Transitions returns what the level does with an event.
func (l *Level) Transitions(event string) []Transition {
	for _, handler := range l.On {
		if handler.Event == event {
			return handler.Transitions
		}
	}
	return nil
}

// Handler is one entry of `on`.
type Handler struct {
	Event       string
	Transitions []Transition
}

// State is one state of a flow.
type State struct {
	Name         string
	Pos          Pos
	Instructions Text
	Remind       Text
	// Quiet leaves the place and the ways out out of briefings.
	Quiet bool
	// Stop is StopAllow, StopBlock, StopGoOn, a template that gives one, or empty where the state does not say.
	Stop  string
	Enter []ActionCall
	// Flow names the flow that runs inside this state, With its params.
	// FlowIf, where given, must hold on entry for that flow to start.
	Flow   string
	FlowIf Text
	With   []Binding
	// Each, where given, is a list: Flow runs once for each of its items.
	Each Text
	// Final is the outcome with which this state ends its flow.
	Final string
	Level
}

// The values of State.Stop.
const (
	StopAllow = "allow"
	StopBlock = "block"
	// StopGoOn blocks too, but a stop that arrives there has finished something, and is not complained of.
	StopGoOn = "go_on"
)

// The outcomes of a flow.
const (
	Pass    = "pass"
	Partial = "partial"
	Fail    = "fail"
)

// Transition is one way to handle an event. Every part is optional.
type Transition struct {
	Pos     Pos
	If      Text
	Require []Text
	Do      []ActionCall
	To      string
	// Forward raises the event again in the state that the move reaches.
	Forward bool
	// Label says in plain words when the transition is taken.
	Label string
}

// ActionCall is one entry of `do` or `enter`. An action that takes a single
// text has one argument with no name.
type ActionCall struct {
	Name string
	Pos  Pos
	Args []Binding
}

// Named is an entry of `let` or of `guards`, of the flow or of a module that it
// uses. Loading also gives a name to each param and var of a module, and to each
// text or value that is written by case or in a module.
type Named struct {
	Expr    Text
	IsGuard bool
	// Message is what a guard says when it does not hold.
	Message Text
	// form is behind a pointer so that a Named stays comparable. A plain one has none.
	form *Form
}

// Form is what a Named has beyond one expression of the flow's own.
func (n Named) Form() Form {
	if n.form == nil {
		return Form{}
	}
	return *n.form
}

// Form is the part of a Named that modules and cases need.
type Form struct {
	// Scope holds the prefixes under which the names in Expr and Cases are looked
	// up, in order. With none they are looked up as they are.
	Scope []string
	// Cases take the place of Expr. The first that holds gives the value, or else
	// it is "". With Joined, all that hold give one text.
	Cases  []Case
	Joined bool
	// Param, if it has a Type, is what the value is converted to.
	Param Declaration
}

// Case is one case of a value. It has a Text, an Expr or a Value, and holds if
// it has no If.
type Case struct {
	If, Text, Expr Text
	Value          Value
}

// Named returns a named value or a guard.
func (f *Flow) Named(name string) (Named, bool) { return f.named.Get(name) }

// Names lists all that Named knows, in alphabetical order.
func (f *Flow) Names() []string { return f.named.Keys() }

// Event declares a fired event that needs more than a name.
type Event struct {
	Description string
	// Human events come only from the person, by command or by one of Phrases.
	Human   bool
	Phrases []string
	// Assent lets the person's plain yes send a Human event.
	Assent bool
	// MainOnly events come from the main agent, never from a subagent.
	MainOnly bool
	Data     []Declaration
}

// Policy lists tool calls. A nil list says nothing; an empty one under
// `allow` lets nothing of its kind pass.
type Policy struct {
	Write []Text
	Shell []Text
	Tools []Text
	// Once is like Shell, and only under `confirm`: the person's consent to
	// such a line lasts for the session.
	Once []Text
	// Read holds globs for files that are read, and Add patterns for lines that
	// are added. Neither stands under `allow`.
	Read []Text
	Add  []Text
}

// Invariant says that every path to one state passes through another.
type Invariant struct {
	Pos     Pos
	Reach   string
	OnlyVia string
}

// Tracking is what the engine must remember for a flow's expressions, so that
// a flow which never asks about the tree never pays for a look at it.
type Tracking struct {
	// Start is set when an expression compares with the flow's beginning.
	Start bool
	// Authors is set when an expression asks who changed files since the flow began.
	Authors bool
	// Lines is set when the earlier text of changed files is needed, and Reads
	// when the files that the agent has read are.
	Lines, Reads bool
	// Ran is set when an expression asks which shell lines the agent has run.
	Ran bool
	// States are those whose entry an expression compares with: all of them
	// when the name is computed.
	States []string
	// Written are the literal paths whose time of writing matters.
	// AnyWritten is set when such a path is computed.
	Written    []string
	AnyWritten bool
}
