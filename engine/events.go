package engine

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func isFired(name string) bool {
	return name != "" && !strings.HasPrefix(name, flow.HookPrefix) && !strings.HasPrefix(name, flow.FlowPrefix)
}

// canFire asks the machines whether a command may send an event where the run is.
func (e *evaluator) canFire(name string) bool {
	for depth := range e.run.Frames {
		if isFired(name) && e.machineAt(depth).takes(name) {
			return true
		}
	}
	return false
}

// firedEvents lists the events that some level takes from a command.
func (e *evaluator) firedEvents() []string {
	var names []string
	for _, level := range e.levels() {
		for _, handler := range level.On {
			if isFired(handler.Event) && !slices.Contains(names, handler.Event) {
				names = append(names, handler.Event)
			}
		}
	}
	return names
}

func (e *evaluator) humanEvents() []string {
	return slices.DeleteFunc(e.firedEvents(), func(name string) bool { return !e.isHuman(name) })
}

// isHuman holds if any flow under way says so: a nested flow must not be able
// to hand the agent an event that the one around it keeps for the person.
func (e *evaluator) isHuman(name string) bool { return len(e.phrases(name)) > 0 }

func (e *evaluator) phrases(name string) []string {
	var phrases []string
	for depth := e.innermost(); depth >= 0; depth-- {
		if event := e.flowAt(depth).Events[name]; event.Human && len(event.Phrases) == 0 {
			phrases = append(phrases, name)
		} else if event.Human {
			phrases = append(phrases, event.Phrases...)
		}
	}
	return phrases
}

// declaration finds an event's declaration in the innermost flow that has one.
func (e *evaluator) declaration(name string) (event flow.Event, depth int, found bool) {
	for depth := e.innermost(); depth >= 0; depth-- {
		if event, found := e.flowAt(depth).Events[name]; found {
			return event, depth, true
		}
	}
	return flow.Event{}, 0, false
}

func (e *evaluator) typedData(name string, given map[string]any) (map[string]any, error) {
	event, depth, declared := e.declaration(name)
	if !declared {
		return dynamic.PlainMap(given), nil
	}
	data := map[string]any{}
	return data, e.bind(depth, "field", event.Data, data, given, nil)
}

// fireUsage is an event's name with the fields that it takes.
func (e *evaluator) fireUsage(name string) string {
	event, _, _ := e.declaration(name)
	for _, field := range event.Data {
		if field.Default.Data == nil {
			name += " " + usage(field)
		} else {
			name += " [" + usage(field) + "]"
		}
	}
	return name
}
