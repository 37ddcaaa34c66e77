package sim

import (
	"errors"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/yamltree"
)

func claimKeys() []string {
	return []string{
		claimState, claimPath, claimStatus, claimOutcome, claimRefused, claimConfirm, claimLetThrough,
		claimSays, claimOmits, claimNotifies, claimRan, claimHolds, claimVars, claimFiles,
	}
}

func (r reader) expectation(node *yamltree.Node) expectation {
	if !node.Fields("expect", claimKeys()...) {
		return nil
	}
	var e expectation
	for _, entry := range node.Entries {
		key, value := entry.Name(), entry.Value
		add := func(at *yamltree.Node, name string, want any) {
			e = append(e, claim{pos: at.Pos, key: key, name: name, want: want})
		}
		switch key {
		case claimState:
			add(entry.Key, "", r.state(value, true))
		case claimPath:
			path := []string{}
			for _, item := range value.List() {
				path = append(path, r.state(item, false))
			}
			add(entry.Key, "", path)
		case claimStatus:
			add(entry.Key, "", value.OneOf(key, string(engine.Active), string(engine.Paused), string(engine.Finished), string(engine.Aborted)))
		case claimOutcome:
			add(entry.Key, "", value.OneOf(key, flow.Pass, flow.Partial, flow.Fail))
		case claimRefused, claimConfirm, claimLetThrough:
			add(entry.Key, "", value.Bool())
		case claimSays, claimOmits, claimNotifies, claimRan, claimHolds:
			for _, item := range value.List() {
				add(item, "", nonEmpty(item))
				if key == claimHolds {
					r.checkExpression(item)
				}
			}
		case claimVars:
			for _, v := range value.Map() {
				add(v.Key, r.variable(v.Key), v.Value.Data())
			}
		case claimFiles:
			for _, file := range value.Map() {
				for _, want := range wantedContents(file.Value) {
					add(file.Key, file.Name(), want)
				}
			}
		}
	}
	return e
}

// checkExpression takes an expression that suits any of the flows, since only
// playing tells which one the run will be in.
func (r reader) checkExpression(node *yamltree.Node) {
	if r.program == nil || strings.TrimSpace(node.Scalar) == "" {
		return
	}
	problem, found := errors.AsType[flow.Diagnostic](r.program.CheckExpression(r.program.Root, node.Scalar))
	if found && !slices.ContainsFunc(r.flows(), func(f *flow.Flow) bool { return r.program.CheckExpression(f.Name, node.Scalar) == nil }) {
		before := []rune(node.Scalar)
		before = before[:min(problem.Col-1, len(before))]
		node.ErrorAtf(len(string(before)), "%s", problem.Message).Hint = problem.Hint
	}
}

func nonEmpty(node *yamltree.Node) string {
	if node.IsScalar() && strings.TrimSpace(node.Scalar) == "" {
		node.Errorf("an empty text is found in any other, so this checks nothing")
	}
	return node.Text()
}

func wantedContents(node *yamltree.Node) []any {
	switch {
	case node.Is(yamltree.Null):
		return []any{nil}
	case node.IsScalar():
		return []any{node.Scalar}
	}
	if node.Fields("a file's expected content", "contains") && len(node.Entries) == 0 {
		node.Errorf("nothing is expected of the file").Hintf("give its text, { contains: TEXT }, or null for no file")
	}
	var parts []any
	for _, item := range node.Get("contains").List() {
		parts = append(parts, fragment(nonEmpty(item)))
	}
	return parts
}

// state reads FLOW.STATE or, if bare is set, a state of the outermost flow.
func (r reader) state(node *yamltree.Node, bare bool) string {
	name := node.Text()
	if r.program == nil || !node.IsScalar() {
		return name
	}
	var choices []string
	if bare {
		choices = slices.Clone(r.root().StateNames())
	}
	var qualified []string
	for _, f := range r.flows() {
		for _, state := range f.StateNames() {
			if choices = append(choices, f.Name+"."+state); state == name {
				qualified = append(qualified, f.Name+"."+state)
			}
		}
	}
	if len(qualified) > 0 && !slices.Contains(choices, name) {
		node.Errorf("the state %q needs its flow's name here", name).Hintf("write %s", strings.Join(qualified, " or "))
		return name
	}
	return node.OneOf("state", choices...)
}

func (r reader) variable(key *yamltree.Node) string {
	if r.program == nil {
		return key.Scalar
	}
	var choices []string
	for _, f := range r.flows() {
		for _, v := range f.Vars {
			choices = append(choices, v.Name, f.Name+"."+v.Name)
		}
	}
	return key.OneOf("var", choices...)
}
