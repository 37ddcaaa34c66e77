package guards

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/checklist"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/guards/internal/speckit"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func speckitProfile(scope flow.Scope, path string) (speckit.Profile, error) {
	doc, err := readDoc(scope, path)
	return speckit.ReadProfile(dynamic.PlainMap(doc.Frontmatter), func(path string) string {
		spelled, _ := projectPath(scope, path) // it has no error to give
		return spelled
	}), err
}

func speckitTemplate(scope flow.Scope, name string) (string, error) {
	return speckit.Template(name, speckit.Files{
		Glob: scope.World().Glob,
		Data: func(path string) (map[string]any, error) {
			if !scope.World().Stat(path).Exists {
				return nil, nil
			}
			value, err := readData(scope, path)
			fields, _ := value.(map[string]any)
			return dynamic.PlainMap(fields), err
		},
	})
}

// speckitTasks writes texts as open tasks, numbered on from the last of a tasks.md.
func speckitTasks(scope flow.Scope, path string, texts []string) (string, error) {
	file, found, err := read(scope, path)
	list, last := checklist.Read([]source.File{file}, found), 0
	for _, item := range append(list.Items, list.Optional...) {
		if digits, isTask := strings.CutPrefix(item.ID, "T"); isTask {
			number, _ := strconv.Atoi(digits) // an id of another form counts as none
			last = max(last, number)
		}
	}
	// Square brackets would read as tags.
	plain := strings.NewReplacer("[", "(", "]", ")", "\n", " ")
	lines := make([]string, len(texts))
	for i, text := range texts {
		lines[i] = fmt.Sprintf("- [ ] T%03d %s", last+i+1, plain.Replace(text))
	}
	return strings.Join(lines, "\n"), err
}
