package flow

import (
	"maps"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine/world"
)

// Program is all that a run needs: its flow, every flow nested in it, the
// config, and the library that they were checked against.
type Program struct {
	// Root names the outermost flow.
	Root    string
	Config  Config
	Library *Library

	// flows decode themselves on first use when the program comes from a pin.
	flows map[string]func() *Flow
	// request is what Load was asked for, and inputs are the files that it tried.
	request  string
	inputs   []input
	sources  []string
	fallback fallback
}

// Flow returns the named flow, or nil.
func (p *Program) Flow(name string) *Flow {
	if flow := p.flows[name]; flow != nil {
		return flow()
	}
	return nil
}

// FlowNames lists the program's flows, sorted.
func (p *Program) FlowNames() []string { return slices.Sorted(maps.Keys(p.flows)) }

func ready[T any](value T) func() T { return func() T { return value } }

// Config is .flowgate/config.yaml, over the config of the packs and the person's
// own, with config.local.yaml and the defaults applied.
type Config struct {
	// Default names the flow that a prompt starts; empty for none.
	Default  string
	Commands map[string][]world.Command
	// Params holds, by flow, values that replace the flow's defaults.
	Params      map[string]map[string]any
	RemindEvery int
	StopLimit   int
	// TestFiles are globs for the tests, with their helpers and fixtures.
	TestFiles []string
	// Mode is Warn where rules and flows tell what they would refuse, and refuse nothing.
	Mode Mode
	// KeepRuns is how long the journal of an ended run is kept; zero is for ever. No run pins it.
	KeepRuns time.Duration
}
