// Package eval evaluates a flow's expressions during a step. They were
// type-checked at load, so here each is compiled untyped, and only if reached.
package eval

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// Roots are the names that every expression sees.
type Roots struct {
	Params map[string]any
	Vars   map[string]any
	Event  flow.EventValue
	Run    flow.RunValue
	// Unread has a way to get each var that is too costly to read unless it is named.
	Unread map[string]func() (any, error)
	// Matched gives the files of a rule, while one is checked.
	Matched func() ([]string, error)
}

// Names finds a flow's named values and guards.
type Names func(name string) (flow.Named, bool)

// Env evaluates the expressions of one flow. It remembers named values and
// calls, so it is only good until the next action or move.
type Env struct {
	definitions  Names
	compiler     *Compiler
	scope        flow.Scope
	params, vars map[string]any
	roots        map[string]any
	flowName     string
	// within is the scope of the expression that is being evaluated.
	within names.Scope
	unread map[string]func() (any, error)
	// input is event.input, which stays empty until rawInput is asked for.
	input    map[string]any
	rawInput []byte
	matched  func() ([]string, error)

	memo  map[string]remembered
	calls map[string]remembered
	watch *watch
	notes []string
	turns int
	// deadline is set by the first turn of a loop in the outermost expression.
	deadline time.Time
}

// remembered keeps the notes with the value, so that a refusal can show them
// whichever expression happened to ask first.
type remembered struct {
	value any
	err   error
	notes []string
}

// New returns an Env whose functions see scope. The scope's Note should lead
// back to the Env's.
func New(definitions Names, compiler *Compiler, scope flow.Scope, roots Roots) *Env {
	roots.Event.Input = map[string]any{}
	return &Env{
		input: roots.Event.Input, rawInput: roots.Event.RawInput, matched: roots.Matched,
		definitions: definitions, flowName: roots.Run.Flow, compiler: compiler, scope: scope, params: roots.Params, vars: roots.Vars, unread: roots.Unread,
		memo: map[string]remembered{}, calls: map[string]remembered{},
		roots: map[string]any{"params": roots.Params, "vars": roots.Vars, "event": roots.Event, "run": roots.Run},
	}
}

// Note records what a function knows.
func (e *Env) Note(text string) { e.notes = append(e.notes, text) }

// Holds evaluates a condition. Only true holds: any other value is an error.
func (e *Env) Holds(source string) (bool, error) {
	value, err := e.Value(source)
	if err != nil {
		return false, err
	}
	if value == nil {
		return false, e.explainAbsence(source, e.notes)
	}
	held, isBool := value.(bool)
	if !isBool {
		return false, fmt.Errorf("it is %s, not true or false", dynamic.Brief(value))
	}
	return held, nil
}

// Value evaluates an expression.
func (e *Env) Value(source string) (any, error) {
	// The key of a value that has no name is nothing that expr could parse.
	if e.isNamed(source) {
		return e.named(source)
	}
	e.readInput(source)
	if err := e.readVars(source); err != nil {
		return nil, err
	}
	value, err := e.compiler.run(e, source)
	if number, ok := value.(float64); ok && (math.IsInf(number, 0) || math.IsNaN(number)) {
		return nil, errors.New("it divides by zero")
	}
	if roomAfter(value, maxBuilt) < 0 {
		return nil, tooLarge()
	}
	if err = cause(err); errors.Is(err, dynamic.ErrAbsent) {
		return nil, e.explainAbsence(source, e.notes)
	}
	return value, err
}

func (e *Env) call(name string, args []any) (any, error) {
	if roomAfter(args, maxBuilt) < 0 {
		return nil, tooLarge()
	}
	function := e.compiler.library.Function(name)
	if function == nil {
		return nil, fmt.Errorf("this flowgate has no function %q; the run was begun by a program that has, so use that one, or `flowgate abort`", name)
	}
	key := callKey(name, args)
	if e.watch != nil {
		known, made := e.calls[key]
		if !made {
			return nil, errors.New("the first run did not get this far")
		}
		return known.value, known.err
	}
	return e.remember(e.calls, key, func() (any, error) {
		if deadline := e.deadline; !deadline.IsZero() {
			// Waiting for a command or for git is not the expression's time.
			defer func(left time.Duration) { e.deadline = time.Now().Add(left) }(time.Until(deadline))
		}
		// A function may ask for the flow's artifacts, which are in the flow's scope.
		defer e.enter(nil)()
		return function.Call(e.scope, args)
	})
}

// callKey spells the call out. Texts are quoted, since JSON would make two paths
// alike that are not valid UTF-8.
func callKey(name string, args []any) string {
	spelled := make([]string, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case string, []string:
			spelled[i] = fmt.Sprintf("%q", arg)
		default:
			spelled[i] = dynamic.JSON(arg)
		}
	}
	return name + "(" + strings.Join(spelled, ", ") + ")"
}

// enter changes the scope, and returns the function that changes it back.
func (e *Env) enter(scope names.Scope) (leave func()) {
	outer := e.within
	e.within = scope
	return func() { e.within = outer }
}

func (e *Env) find(name string) (key string, definition flow.Named, found bool) {
	return names.Find(e.within, name, e.definitions)
}

func (e *Env) isNamed(name string) bool {
	_, _, found := e.find(name)
	return found
}

func (e *Env) named(name string) (any, error) {
	key, definition, found := e.find(name)
	if !found && name == flow.MatchedName && e.matched != nil {
		return e.matched()
	}
	if !found {
		return nil, fmt.Errorf("unknown name %q", name)
	}
	return e.remember(e.memo, key, func() (any, error) {
		defer e.enter(definition.Form().Scope)()
		if definition.Expr.Text != "" {
			return e.Value(definition.Expr.Text)
		}
		return e.byCase(definition.Form())
	})
}

func (e *Env) remember(memo map[string]remembered, key string, compute func() (any, error)) (any, error) {
	known, ok := memo[key]
	if !ok {
		known.notes = e.collectNotes(func() { known.value, known.err = compute() })
		memo[key] = known
	}
	e.notes = appendNew(e.notes, known.notes...)
	return known.value, known.err
}

func (e *Env) collectNotes(evaluate func()) []string {
	outer := e.notes
	e.notes = nil
	evaluate()
	collected := e.notes
	e.notes = outer
	return collected
}

// filled decides `a ?: b`, which gives b where a is absent, false, zero or empty.
func filled(args ...any) (any, error) {
	switch value := reflect.ValueOf(args[0]); value.Kind() {
	case reflect.Invalid:
		return false, nil
	case reflect.Slice, reflect.Map:
		return value.Len() > 0, nil
	default:
		return !value.IsZero(), nil
	}
}
