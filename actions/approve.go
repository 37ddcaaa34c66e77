package actions

import (
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func approve() flow.Action {
	return flow.Action{Name: "approve", Shape: flow.TakesFields, Outward: true, Yields: true, Do: approveTexts, Fields: []flow.Declaration{
		{Name: "texts", Type: flow.List, Description: "What the person has approved, such as command lines."},
	}}
}

func approveTexts(actor flow.Actor, args map[string]any) error {
	for _, text := range dynamic.Texts(args["texts"]) {
		if err := actor.World().Approve(text); err != nil {
			return err
		}
	}
	return nil
}
