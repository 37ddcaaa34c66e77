// Package cmd is the whole flowgate program, for Go programs that add their own
// functions and actions to it:
//
//	func main() { os.Exit(cmd.Main(flow.Library{Functions: []flow.Function{words}})) }
//
// A function is something that a flow's expressions can call, and an action is
// something that its `do` and `enter` can ask for. Package engine/flow defines
// both, engine/world is the project as they see it, and engine/sim tests them
// on a made-up project. docs/embedding.md tells how to install such a program.
package cmd

import (
	"os"

	"github.com/flowgate/flowgate/cmd/internal/cli"
	"github.com/flowgate/flowgate/engine/flow"
)

// Main serves the hook or the command that os.Args names, and returns the exit
// code. Flows can use all of extra beside what is built in. Where two have the
// same name, the one in extra is used.
//
// Call it first in main, and print nothing yourself: hosts read a hook's
// output, and Main starts the program again to run commands in the background.
func Main(extra flow.Library) int { return cli.Main(os.Args[1:], extra) }
