package guards

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/checklist"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/text"
)

func readChecklist(scope flow.Scope, patterns []string) (checklist.List, error) {
	names, missing, err := expand(scope, patterns)
	if err != nil {
		return checklist.List{}, err
	}
	if len(names) > 0 {
		// Beside other files a glob may match nothing, but a named file must be there.
		missing = slices.DeleteFunc(missing, hasWildcard)
	}
	noteAbsent(scope, missing)
	allFound := len(names) > 0 && len(missing) == 0
	lists := make([]source.File, len(names))
	lines := 0
	for i, name := range names {
		var found bool
		if lists[i], found, err = readMarkdown(scope, name); err != nil {
			return checklist.List{}, err
		}
		if lines += countLines(lists[i]); lines > mostLines {
			return checklist.List{}, fmt.Errorf("together, %s are longer than the limit of %d lines", text.List(names, 5), mostLines)
		}
		allFound = allFound && found
	}
	list := checklist.Read(lists, allFound)
	switch {
	case len(patterns) == 0:
		scope.Note("there is no checklist file")
	case len(list.Open) > 0:
		noteList(scope, openOf(len(list.Open), list.Total, "item"), list.Open, func(item checklist.Item) string {
			return at(item.File, item.Line, cmp.Or(item.Text, "(no text)"))
		})
	case allFound && list.Total == 0:
		scope.Note(fmt.Sprintf(`no items in %s; an item is a line such as "- [ ] text"`, text.List(names, 5)))
	}
	return list, nil
}

func readTaskList(scope flow.Scope, path string, numbers []string) (checklist.Tasks, error) {
	file, _, err := readMarkdown(scope, path)
	return checklist.ReadTasks(file, numbers), err
}
