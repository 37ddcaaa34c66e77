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

// mutation is one run of a stack's mutation command. Line is "" if the command
// wants a file and the stack has none.
type mutation struct {
	Stack string `expr:"stack" json:"stack"`
	Cwd   string `expr:"cwd" json:"cwd"`
	Line  string `expr:"line" json:"line"`
}

func speckitMutations() flow.Function {
	const name = "speckit_mutations"
	return flow.Function{
		Name: name, Signatures: []any{new(func(string, any, any) []mutation)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			if len(args) != 3 {
				return nil, fmt.Errorf("%s takes a profile's path, the names of stacks and files, not %s", name, dynamic.Brief(args))
			}
			profile, err := speckitProfile(scope, dynamic.Text(args[0]))
			if err != nil {
				return nil, err
			}
			return mutations(profile, dynamic.Texts(args[1]), dynamic.Texts(args[2]))
		},
	}
}

// mutations gives each file a run of its own, since tools differ in how they take a list.
func mutations(profile speckit.Profile, stacks, files []string) ([]mutation, error) {
	runs := []mutation{}
	for _, name := range stacks {
		stack, sources := profile.Stacks[name], profile.Sources(name, files)
		switch {
		case stack.Mutation == "":
		case !strings.Contains(stack.Mutation, "{file}") && !strings.Contains(stack.Mutation, "{files}"):
			runs = append(runs, mutation{name, stack.Cwd, stack.Mutation})
		case len(sources) == 0:
			runs = append(runs, mutation{name, stack.Cwd, ""})
		default:
			for _, file := range sources {
				line, err := fillLine(stack.Mutation, map[string]any{"file": file, "files": file})
				if err != nil {
					return nil, err
				}
				runs = append(runs, mutation{name, stack.Cwd, line})
			}
		}
	}
	return runs, nil
}

// speckitTasks writes texts as open tasks, numbered on from the last of a tasks.md.
func speckitTasks(scope flow.Scope, path string, texts []string) (string, error) {
	file, found, err := readMarkdown(scope, path)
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
