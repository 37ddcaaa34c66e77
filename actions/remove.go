package actions

import (
	"errors"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func remove() flow.Action {
	return flow.Action{Name: "remove", Shape: flow.TakesText, Outward: true, Do: removeFile}
}

func removeFile(actor flow.Actor, args map[string]any) error {
	path := dynamic.Text(args[""])
	if path == "" {
		return errors.New("the path is empty")
	}
	if !actor.World().Stat(path).Exists {
		return nil
	}
	return actor.World().RemoveFile(path)
}
