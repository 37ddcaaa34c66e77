// Package viewer is the whole flowgate-view program. A Go program that adds
// functions and actions to flowgate builds its own, under that name and in the
// same folder, so that the page can load the flows that use them:
//
//	func main() { os.Exit(viewer.Main(flow.Library{Functions: []flow.Function{words}})) }
//
// Do not import it into the program that hooks call: it loads Graphviz at every start.
package viewer

import (
	"fmt"
	"os"
	"slices"

	"github.com/flowgate/flowgate/cmd/internal/cli"
	"github.com/flowgate/flowgate/cmd/internal/view"
	"github.com/flowgate/flowgate/cmd/internal/view/layout"
	"github.com/flowgate/flowgate/engine/flow"
)

// Main does what os.Args asks, which are the arguments of `flowgate view`, and
// returns the exit code. Flows can use all of extra beside what is built in.
func Main(extra flow.Library) int {
	if !slices.Equal(os.Args[1:], []string{cli.SVGCommand}) {
		return cli.ViewerMain(os.Args[1:], extra, view.Show)
	}
	if err := layout.SVG(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "flowgate:", err)
		return 1
	}
	return 0
}
