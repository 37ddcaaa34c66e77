package checklist

import (
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

// Mark gives the edits that tick or clear the items, named by text or id.
func Mark(file source.File, names []string, done bool) ([]source.Edit, error) {
	lines := markdown.Scan(file.Text)
	all := items(file.Path, lines)
	index := file.Index("item")
	for _, item := range all {
		if item.Text == unreadable {
			return nil, file.Errorf(item.Line, "%s", strings.Trim(unreadable, "()"))
		}
		index.Add(item.Line, item.Text, item.ID, item.box.Label.Text)
	}
	habit := markdown.Tick(lines, "x")
	places, err := index.Find(names)
	var edits []source.Edit
	for _, at := range places {
		tick := habit
		if habit == "x" && isSpecKitTask(all[at].ID) {
			tick = "X"
		}
		edits = append(edits, all[at].box.Set(done, tick)...)
	}
	return edits, err
}

// isSpecKitTask reports an id such as T004. spec-kit ticks those with a capital.
func isSpecKitTask(id string) bool {
	number, ok := strings.CutPrefix(id, "T")
	return ok && len(number) >= 3 && strings.Trim(number, "0123456789") == ""
}
