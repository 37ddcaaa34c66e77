package actions

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func note() flow.Action {
	return flow.Action{Name: "note", Shape: flow.TakesText, Yields: true, Do: func(actor flow.Actor, args map[string]any) error {
		actor.AddNote(dynamic.Text(args[""]))
		return nil
	}}
}
