package actions

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func say() flow.Action {
	return flow.Action{Name: "say", Shape: flow.TakesText, Do: func(actor flow.Actor, args map[string]any) error {
		actor.Say(dynamic.Text(args[""]))
		return nil
	}}
}
