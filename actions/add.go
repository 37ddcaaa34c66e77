package actions

import (
	"maps"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func add() flow.Action {
	return changeItems("add", func(items, given []any) []any { return slices.Concat(items, given) })
}

func discard() flow.Action {
	return changeItems("discard", func(items, given []any) []any {
		unwanted := make(map[string]bool, len(given))
		for _, item := range given {
			unwanted[dynamic.Text(item)] = true
		}
		return slices.DeleteFunc(slices.Clone(items), func(item any) bool { return unwanted[dynamic.Text(item)] })
	})
}

// changeItems makes an action on vars that are sets or lists.
func changeItems(name string, change func(items, given []any) []any) flow.Action {
	return flow.Action{Name: name, Shape: flow.TakesVars, Yields: true, Do: func(actor flow.Actor, args map[string]any) error {
		for _, name := range slices.Sorted(maps.Keys(args)) {
			value, err := actor.Var(name)
			if err != nil {
				return err
			}
			if err := actor.Set(name, append([]any{}, change(itemsOf(value), itemsOf(args[name]))...)); err != nil {
				return err
			}
		}
		return nil
	}}
}

// itemsOf takes a single value for a list of it, and an empty text for none.
func itemsOf(value any) []any {
	switch value := dynamic.Plain(value).(type) {
	case []any:
		return value
	case nil:
		return nil
	default:
		if value == "" {
			return nil
		}
		return []any{value}
	}
}
