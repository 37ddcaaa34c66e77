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

func (s *step) isOutward(call flow.ActionCall) bool {
	return s.program.Library.Action(call.Name).Outward
}

// act runs actions in order, and stops at the first that fails.
func (s *step) act(depth int, calls []flow.ActionCall) error {
	for _, call := range calls {
		action := s.program.Library.Action(call.Name)
		args, err := s.arguments(depth, action, call)
		if err != nil {
			return fmt.Errorf("%s failed: %w", call.Name, err)
		}
		doer := &actor{scope: s.scopeAt(depth)}
		if err := action.Do(doer, args); err != nil {
			return fmt.Errorf("%s: %s failed: %w", call.Pos, describeAction(action, args), err)
		}
		s.forget()
		if action.Outward {
			s.out.Actions = append(s.out.Actions, describeAction(action, args))
			s.stampWritten(doer.written)
		}
	}
	return nil
}

func (s *step) arguments(depth int, action *flow.Action, call flow.ActionCall) (map[string]any, error) {
	if action.Shape == flow.TakesShellLine {
		line, err := s.scopeAt(depth).env.ShellLine(dynamic.Text(call.Args[0].Value.Data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", call.Pos, err)
		}
		return map[string]any{"": line}, nil
	}
	args, err := s.render(depth, call.Args)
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
	written []string
}

func (a *actor) World() world.World { return watchedWorld{World: a.step.world, actor: a} }

func (a *actor) Set(name string, value any) error {
	vars := a.step.flowAt(a.depth).Vars
	declaration := findDeclaration(vars, name)
	if declaration == nil {
		return fmt.Errorf("there is no var %q; %s", name, choices(name, declaredNames(vars)))
	}
	converted, err := declaration.Convert(value)
	if err == nil {
		frame := &a.step.run.Frames[a.depth]
		frame.Vars = with(frame.Vars, name, converted)
	}
	return err
}

func (a *actor) Say(text string) { a.step.said = appendText(a.step.said, text) }

func (a *actor) Notify(text string) { a.step.notices = appendText(a.step.notices, text) }

func (a *actor) AddNote(text string) { a.step.note(text) }

// watchedWorld lets fresh() know of the files that an action writes.
type watchedWorld struct {
	world.World
	actor *actor
}

func (w watchedWorld) WriteFile(path string, data []byte) error {
	w.actor.written = append(w.actor.written, path)
	return w.World.WriteFile(path, data)
}
