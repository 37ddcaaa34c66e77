package flow

import (
	"slices"

	"github.com/flowgate/flowgate/engine/world"
)

// Library is the vocabulary that flows are checked against and run with. The
// engine has no function or action of its own.
type Library struct {
	Functions []Function
	Actions   []Action
	// Settings are globs for the files that switch hooks on and off. During a
	// run the agent changes them only with the person's consent.
	Settings []string
}

// Function returns the named function, or nil.
func (l *Library) Function(name string) *Function {
	var found *Function
	for i := range l.Functions {
		if function := &l.Functions[i]; function.Name == name && (found == nil || found.Yields && !function.Yields) {
			found = function
		}
	}
	return found
}

// Action returns the named action, or nil.
func (l *Library) Action(name string) *Action {
	var found *Action
	for i := range l.Actions {
		if action := &l.Actions[i]; action.Name == name && (found == nil || found.Yields && !action.Yields) {
			found = action
		}
	}
	return found
}

// hidesFunction reports whether a function of this name has yielded to another.
func (l *Library) hidesFunction(name string) bool {
	return slices.ContainsFunc(l.Functions, func(f Function) bool { return f.Name == name && f.Yields }) && !l.Function(name).Yields
}

// hidesAction reports whether an action of this name has yielded to another.
func (l *Library) hidesAction(name string) bool {
	return slices.ContainsFunc(l.Actions, func(a Action) bool { return a.Name == name && a.Yields }) && !l.Action(name).Yields
}

// Function is something that an expression can call.
type Function struct {
	Name string
	// Signatures are pointers to function types, such as new(func(string) bool),
	// one for each way to call it. Calls are checked against them at load.
	Signatures []any
	Needs      Need
	// Reserved refuses a named value or guard of the same name. Leave it unset
	// on a new function, or flows that already use the name stop loading.
	Reserved bool
	// Yields marks a function that was added after the first release. Any other
	// of the same name wins over it, so that an embedder's own keeps working.
	Yields bool
	// Call may be given arguments of other types than Signatures promise,
	// when they come from data files.
	Call func(scope Scope, args []any) (any, error)
}

// Need is what a function asks of the engine beyond reading files.
type Need int

// The values of Need.
const (
	// NeedsFiles only reads.
	NeedsFiles Need = iota
	// NeedsCommand runs the configured command that its first argument names.
	NeedsCommand
	// NeedsTests runs the test suite.
	NeedsTests
	// NeedsBaseline compares with the flow's beginning, or with the entry of
	// the state that its last argument names.
	NeedsBaseline
	// NeedsWriteTime asks when the path in its first argument was written.
	NeedsWriteTime
	// NeedsAuthors asks who changed files since the flow began, or since the
	// entry of the state that its last argument names.
	NeedsAuthors
	// NeedsWork asks who changed files, and takes no state.
	NeedsWork
	// NeedsLines asks which lines the agent has added and removed.
	NeedsLines
	// NeedsReads asks which files the agent has read.
	NeedsReads
	// NeedsRan asks which shell lines the agent has run.
	NeedsRan
)

// Scope is what a function sees of the step that calls it.
type Scope interface {
	World() world.World
	// Artifacts are the globs of this flow and of those around it.
	Artifacts() []string
	// Baseline is the project when the state was last entered or, for "",
	// when this flow began.
	Baseline(state string) (world.Snapshot, error)
	// Authorship gives the work files that the run's own tool calls have changed
	// since the state was last entered or, for "", since this flow's work began.
	Authorship(state string) (world.Authorship, error)
	// Diff gives the lines that the agent has added to and removed from those
	// of its files that match. With no globs all do.
	Diff(globs []string) (world.Diff, error)
	// Commands gives the event's shell line and, in a rule that is about
	// commands, the entries by which it names them.
	Commands() (line string, entries []string)
	// Shell names the language of the event's shell line, as engine.Event does.
	Shell() string
	// BrokenRules has the standing rules check the work now, and describes any breaches.
	BrokenRules() (string, error)
	// Reads lists the files that the agent has read.
	Reads() []string
	// WhyNotRun says why a shell line does not count as run by the agent, with
	// success, on the work as it now is. It is "" when it does.
	WhyNotRun(line string) (string, error)
	// TestChanges runs the suite, and compares it with how it stood before the run.
	TestChanges() (world.TestChanges, error)
	// TestFiles are the config's globs for tests and their fixtures.
	TestFiles() []string
	// ParamsOf gives the params that a flow of the run's program has unless it
	// is given others, leaving out those that are computed when it starts.
	ParamsOf(flow string) (map[string]any, error)
	// Staleness says why a file is not fresh, or "" when it is.
	Staleness(path string) (string, error)
	// Note records what the function knows, such as the open items of a list.
	// It is shown if a condition that made the call does not hold.
	Note(text string)
}

// Action is something that `do` and `enter` can ask for.
type Action struct {
	Name  string
	Shape Shape
	// Fields are the keys of a TakesFields action. One named "path" is a file
	// of the project.
	Fields []Declaration
	// Outward actions change the World. They wait until no level can refuse
	// the event any more.
	Outward bool
	// Yields marks an action that was added after the first release, as for a Function.
	Yields bool
	// Do gets its arguments with placeholders filled in and defaults added.
	// A single text is under the key "".
	Do func(actor Actor, args map[string]any) error
}

// Shape is the form of an action's argument.
type Shape int

// The values of Shape.
const (
	// TakesText is a single text.
	TakesText Shape = iota
	// TakesShellLine is a single text whose placeholders become quoted words.
	TakesShellLine
	// TakesFields is a map with the action's Fields.
	TakesFields
	// TakesVars is a map from the flow's vars to values.
	TakesVars
)

// Actor is what an action can do in the step that runs it.
type Actor interface {
	Scope
	// Var gives the value of one of the flow's vars, and Set changes it.
	Var(name string) (any, error)
	Set(name string, value any) error
	// Say tells the agent, Notify the person.
	Say(text string)
	Notify(text string)
	// AddNote adds a line to the run's receipt.
	AddNote(text string)
}
