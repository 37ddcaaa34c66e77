package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

func (t *transitions) isOutward(call flow.ActionCall) bool {
	action := t.program.Library.Action(call.Name)
	return action != nil && action.Outward
}

// act runs the actions of a transition or a state.
func (t *transitions) act(depth int, calls []flow.ActionCall) error {
	switch {
	case !slices.ContainsFunc(calls, t.isOutward):
	case t.withoutActions:
		calls = slices.DeleteFunc(slices.Clone(calls), t.isOutward)
	default:
		if err := t.lookAhead(); err != nil {
			return err
		}
	}
	return t.runActions(depth, calls)
}

// runActions runs actions in order, and stops at the first that fails.
func (t *transitions) runActions(depth int, calls []flow.ActionCall) error {
	for _, call := range calls {
		action := t.program.Library.Action(call.Name)
		if action == nil {
			return fmt.Errorf("%s: this flowgate has no action %q; the run was begun by a program that has, so use that one, or `flowgate abort`", call.Pos, call.Name)
		}
		args, err := t.arguments(depth, action, call)
		if err != nil {
			return fmt.Errorf("%s failed: %w", call.Name, err)
		}
		doer := &actor{scope: t.scopeAt(depth), effects: &t.effects}
		if err := action.Do(doer, args); err != nil {
			return fmt.Errorf("%s: %s failed: %w", call.Pos, describeAction(action, args), err)
		}
		if doer.mayHaveChanged || action.Outward {
			t.forget()
		}
		if action.Outward {
			t.actions = append(t.actions, describeAction(action, args))
			freshness{t.evaluator}.stampWritten(doer.written)
		}
	}
	return nil
}

func (t *transitions) arguments(depth int, action *flow.Action, call flow.ActionCall) (map[string]any, error) {
	if action.Shape == flow.TakesShellLine {
		line, err := t.scopeAt(depth).env.ShellLine(dynamic.Text(call.Args[0].Value.Data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", call.Pos, err)
		}
		return map[string]any{"": line}, nil
	}
	args, err := t.render(depth, call.Args)
	if err != nil {
		return nil, err
	}
	if action.Shape == flow.TakesText {
		args[""] = dynamic.Text(args[""])
	}
	for _, field := range action.Fields {
		value, given := args[field.Name]
		if !given {
			value = field.Default.Data
		}
		if field.Type == flow.String {
			value = dynamic.Text(value)
		}
		if args[field.Name], err = field.Convert(value); err != nil {
			return nil, fmt.Errorf("%s: %w", call.Pos, err)
		}
	}
	return args, nil
}

// describeAction names an action by its first argument alone: the others may
// hold a file's text.
func describeAction(action *flow.Action, args map[string]any) string {
	subject := dynamic.Text(args[""])
	switch action.Shape {
	case flow.TakesFields:
		subject = dynamic.Text(args[action.Fields[0].Name])
	case flow.TakesVars:
		subject = strings.Join(slices.Sorted(maps.Keys(args)), ", ")
	}
	return action.Name + " " + text.Line(subject, conditionBytes)
}

// actor is a scope that may also change things.
type actor struct {
	*scope
	effects *effects
	written []string
	// mayHaveChanged is unset after an action that only spoke, which outdates no named value.
	mayHaveChanged bool
}

func (a *actor) World() world.World {
	a.mayHaveChanged = true
	return watchedWorld{World: a.step.world, actor: a}
}

func (a *actor) Set(name string, value any) error {
	vars := a.step.flowAt(a.depth).Vars
	declaration := findDeclaration(vars, name)
	if declaration == nil {
		return fmt.Errorf("there is no var %q; %s", name, choices(name, declaredNames(vars)))
	}
	converted, err := a.step.stored(*declaration, value)
	if err == nil {
		frame := &a.step.run.Frames[a.depth]
		frame.Vars, a.mayHaveChanged = with(frame.Vars, name, converted), true
	}
	return err
}

func (a *actor) Say(text string) { a.effects.said = appendText(a.effects.said, text) }

func (a *actor) Notify(text string) {
	a.effects.notices = appendText(a.effects.notices, text)
	a.effects.notified = a.effects.notified || text != ""
}

func (a *actor) Var(name string) (any, error) {
	return a.step.loaded(a.step.run.Frames[a.depth].Vars[name])
}

func (a *actor) AddNote(text string) { a.step.run.Receipt.addNote(text) }

// watchedWorld lets fresh() know of the files that an action writes.
type watchedWorld struct {
	world.World
	actor *actor
}

func (w watchedWorld) WriteFile(path string, data []byte) error {
	w.actor.written = append(w.actor.written, path)
	return w.World.WriteFile(path, data)
}
