package actions

import (
	"errors"
	"fmt"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

func run() flow.Action {
	return flow.Action{Name: "run", Shape: flow.TakesShellLine, Outward: true, Do: runLine}
}

func runLine(actor flow.Actor, args map[string]any) error {
	const mostBytes = 200
	line := dynamic.Text(args[""])
	result, err := actor.World().Run(line)
	if err != nil || result.OK {
		return err
	}
	return errors.New(text.WithLog(fmt.Sprintf("`%s` exited with code %d", text.Line(line, mostBytes), result.Code), result.Tail))
}
