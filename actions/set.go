package actions

import (
	"maps"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
)

func set() flow.Action {
	return flow.Action{Name: "set", Shape: flow.TakesVars, Do: func(actor flow.Actor, args map[string]any) error {
		for _, name := range slices.Sorted(maps.Keys(args)) {
			if err := actor.Set(name, args[name]); err != nil {
				return err
			}
		}
		return nil
	}}
}
