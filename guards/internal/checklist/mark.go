package checklist

import (
	"slices"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

// Mark gives the edits that tick or clear the items, named by text or id.
func Mark(file source.File, names []string, done bool) ([]source.Edit, error) {
	lines := markdown.Scan(file.Text)
	all := items(file.Path, lines)
	index := file.Index("item")
	for _, item := range all {
		index.Add(item.Line, item.Text, item.ID, item.box.Label.Text)
	}
	tick := "x"
	if slices.ContainsFunc(all, func(item Item) bool { return item.ID == "T001" }) {
		tick = "X" // spec-kit's habit, for a list that has no tick to go by yet
	}
	tick = markdown.Tick(lines, tick)
	places, err := index.Find(names)
	var edits []source.Edit
	for _, at := range places {
		edits = append(edits, all[at].box.Set(done, tick)...)
	}
	return edits, err
}
