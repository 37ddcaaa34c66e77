package actions

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func notify() flow.Action {
	return flow.Action{Name: "notify", Shape: flow.TakesText, Do: func(actor flow.Actor, args map[string]any) error {
		actor.Notify(dynamic.Text(args[""]))
		return nil
	}}
}
