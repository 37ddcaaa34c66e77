// Command flowgate-view serves the page that `flowgate view` opens.
package main

import (
	"os"

	"github.com/flowgate/flowgate/cmd/viewer"
	"github.com/flowgate/flowgate/engine/flow"
)

func main() { os.Exit(viewer.Main(flow.Library{})) }
