package actions

import (
	"errors"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func mark() flow.Action {
	return flow.Action{Name: "mark", Shape: flow.TakesFields, Outward: true, Do: markItems, Fields: []flow.Declaration{
		{Name: "path", Type: flow.String, Description: "A checklist, a list of phases or a test list."},
		{Name: "item", Type: flow.String, Default: flow.Value{Data: ""}, Description: `The entry's text or id, or "line N".`},
		// The default names nothing, which is an error; an empty list is not.
		{Name: "items", Type: flow.List, Default: flow.Value{Data: []any{""}}, Description: "Several entries, in place of item."},
		{Name: "as", Type: flow.String, Description: "The state to give it."},
		{Name: "count", Type: flow.String, Default: flow.Value{Data: ""}, Description: `For a phase in progress, "done/total".`},
		{Name: "test", Type: flow.String, Default: flow.Value{Data: ""}, Description: `For a behavior, its test as "file::name".`},
	}}
}

func markItems(actor flow.Actor, args map[string]any) error {
	marking := guards.Marking{
		Path: dynamic.Text(args["path"]), Items: dynamic.Texts(args["items"]), As: dynamic.Text(args["as"]),
		Count: dynamic.Text(args["count"]), Test: dynamic.Text(args["test"]),
	}
	if item := dynamic.Text(args["item"]); item != "" {
		marking.Items = append(slices.DeleteFunc(marking.Items, func(name string) bool { return name == "" }), item)
	}
	if slices.Contains(marking.Items, "") {
		return errors.New("no item is named: give item or items")
	}
	return guards.Mark(actor, marking)
}
