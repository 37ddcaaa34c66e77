// Command flowgate holds coding agents to a process written in YAML.
package main

import (
	"os"

	"github.com/flowgate/flowgate/cmd/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
