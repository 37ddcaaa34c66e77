package flow

import "github.com/flowgate/flowgate/engine/world"

// Program is all that a run needs: its flow, every flow nested in it, the
// config, and the library that they were checked against.
type Program struct {
	// Root names the outermost flow.
	Root    string
	Config  Config
	Library *Library

	flows map[string]*Flow
}

// Flow returns the named flow, or nil.
func (p *Program) Flow(name string) *Flow { return p.flows[name] }

// Config is .flowgate/config.yaml with the person's overlay and the defaults
// applied.
type Config struct {
	// Default names the flow that a prompt starts; empty for none.
	Default  string
	Commands map[string][]world.Command
	// Params holds, by flow, values that replace the flow's defaults.
	Params      map[string]map[string]any
	RemindEvery int
	StopLimit   int
}
