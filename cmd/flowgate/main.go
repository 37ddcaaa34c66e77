// Command flowgate holds coding agents to a process written in YAML.
package main

import (
	"os"

	"github.com/flowgate/flowgate/cmd"
	_ "github.com/flowgate/flowgate/cmd/flowgate/internal/prefault" // It acts in its initialiser.
	"github.com/flowgate/flowgate/engine/flow"
)

func main() { os.Exit(cmd.Main(flow.Library{})) }
