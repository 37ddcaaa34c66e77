package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/flow"
)

func (a *app) flowCommands() []*cli.Command {
	return []*cli.Command{a.listCommand(), a.showCommand(), a.ejectCommand(), a.validateCommand(), a.schemaCommand()}
}

// flowOperand leaves a flow's name as it is, and makes a path absolute.
func (a *app) flowOperand(operand string) string {
	if flow.IsPath(operand) {
		return a.path(operand)
	}
	return operand
}
