package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/eval"
	"github.com/flowgate/flowgate/engine/world"
)

// scope is one flow of the run as its expressions and functions see it.
type scope struct {
	step  *evaluator
	flow  string
	depth int
	env   *eval.Env

	artifacts []string
	// knowsArtifacts is set before they are rendered, so that an entry which
	// itself calls changed() cannot recurse.
	knowsArtifacts bool
}

func (e *evaluator) scopeAt(depth int) *scope {
	if known := e.scopes[depth]; known != nil {
		return known
	}
	frame, f := e.run.Frames[depth], e.flowAt(depth)
	event := e.raised
	event.Data = withZeroFields(event.Data, f)
	if event.Writes == nil {
		event.Writes = []string{}
	}
	if event.Reads == nil {
		event.Reads = []string{}
	}
	if e.compiler == nil {
		e.compiler = eval.NewCompiler(e.program.Library)
	}
	made := &scope{step: e, flow: frame.Flow, depth: depth}
	made.env = eval.New(f.Named, e.compiler, made, eval.Roots{
		Params: frame.Params, Vars: frame.Vars, Event: event,
		Run:    flow.RunValue{ID: e.run.ID, Flow: frame.Flow, State: frame.State, Refusals: frame.Refusals, Item: frame.Loop.Item},
		Unread: e.unreadSets(frame.Vars), Matched: e.matched,
	})
	e.scopes[depth] = made
	return made
}

// withZeroFields lets a guard read any declared field whatever the event.
func withZeroFields(data map[string]any, f *flow.Flow) map[string]any {
	fields := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(f.Events)) {
		for _, field := range f.Events[name].Data {
			fields[field.Name] = field.Type.Zero()
		}
	}
	maps.Copy(fields, data)
	return fields
}

func (c *scope) World() world.World { return watchedTests{World: c.step.world, log: testLog{c.step}} }

func (c *scope) Note(text string) { c.env.Note(text) }

func (c *scope) Artifacts() []string {
	if c.knowsArtifacts {
		return c.artifacts
	}
	c.knowsArtifacts = true
	own, err := c.env.List(c.step.flowAt(c.depth).Artifacts)
	if err != nil {
		// With no artifacts every file is work, which can only make guards stricter.
		c.step.problems = append(c.step.problems, "artifacts: "+err.Error())
	}
	// A param that climbs out of the flow's folder would make the work itself an artifact.
	c.artifacts = slices.DeleteFunc(own, func(pattern string) bool {
		return strings.Contains(pattern, "/../") &&
			!slices.ContainsFunc(c.step.flowAt(c.depth).Artifacts, func(entry flow.Text) bool { return strings.Contains(entry.Text, "/../") })
	})
	if c.depth > 0 {
		c.artifacts = append(c.artifacts, c.step.scopeAt(c.depth-1).Artifacts()...)
	}
	return c.artifacts
}

// Baseline falls back on the flow's beginning for a state not entered yet.
func (c *scope) Baseline(state string) (world.Snapshot, error) {
	f, frame := c.step.flowAt(c.depth), c.step.run.Frames[c.depth]
	if state != "" && f.State(state) == nil {
		return "", fmt.Errorf("%s has no state %q; %s", f.Name, state, choices(state, f.StateNames()))
	}
	if snapshot, ok := frame.Baselines[state]; ok {
		return snapshot, nil
	}
	snapshot, ok := frame.Baselines[""]
	if !ok || state != "" && !slices.Contains(f.Tracking.States, state) {
		return "", fmt.Errorf("%s kept no snapshot of that moment, because none of its own expressions asks for one", f.Name)
	}
	return snapshot, nil
}

func (c *scope) Staleness(path string) (string, error) {
	return freshness{c.step}.staleness(c.depth, path)
}

func (c *scope) Authorship(state string) (world.Authorship, error) {
	since, err := c.workBegan(state)
	if err != nil || since == "" {
		return world.Authorship{}, err
	}
	return work{c.step}.authored(since, c.Artifacts())
}

// workBegan is the snapshot from which a state's or the flow's work counts, or "" before any.
func (c *scope) workBegan(state string) (world.Snapshot, error) {
	run := &c.step.run
	if _, entered := run.Frames[c.depth].Baselines[state]; run.Start != "" && (state != "" && entered || !run.countsFromStart(c.depth)) {
		return c.Baseline(state)
	}
	return run.Start, nil
}

func (c *scope) Commands() (string, []string) { return c.step.raised.Command, c.step.named }

func (c *scope) Shell() string { return c.step.event.Shell }

func (c *scope) Reads() []string { return c.step.run.Reads }

func (c *scope) WhyNotRun(line string) (string, error) {
	return shellLog{c.step}.whyNotRun(c.depth, line)
}

func (c *scope) TestChanges() (world.TestChanges, error) {
	return testLog{c.step}.changes(c.Artifacts())
}

func (c *scope) TestFiles() []string { return c.step.program.Config.TestFiles }

func (c *scope) ParamsOf(name string) (map[string]any, error) {
	// An overlay may have put another flow in the place of the one that is asked for.
	var declared []flow.Declaration
	if f := c.step.program.Flow(name); f != nil {
		declared = f.Params
	}
	params := map[string]any{}
	for _, param := range declared {
		if text, _ := param.Default.Data.(string); param.Default.Data != nil && !strings.Contains(text, "{{") {
			params[param.Name] = param.Default.Data
		}
	}
	maps.Copy(params, c.step.program.Config.Params[name])
	return params, nil
}
