package guards

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/testrun"
	"github.com/flowgate/flowgate/internal/text"
)

// testsWith is tests() for a command line that a file of the project gives.
func testsWith() flow.Function {
	return flow.Function{
		Name: "tests_with", Needs: flow.NeedsTests, Signatures: []any{new(func(string, string) world.TestResult)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			const mostBytes = 200
			if len(args) != 2 {
				return nil, fmt.Errorf("tests_with takes a command line and a folder, not %s", text.Count(len(args), "argument"))
			}
			line, isText := args[0].(string)
			if !isText || strings.TrimSpace(line) == "" {
				return nil, fmt.Errorf("tests_with takes a command line, not %s", dynamic.Brief(args[0]))
			}
			dir := glob.Clean(dynamic.Text(args[1]))
			if dir != "." && !scope.World().Stat(dir).IsDir {
				return nil, fmt.Errorf("tests_with: there is no folder %s to run `%s` in", dir, text.Line(line, mostBytes))
			}
			result, err := scope.World().TestsWith(world.Command{Run: line, Dir: dir}, scope.Artifacts())
			if err != nil {
				return nil, fmt.Errorf("tests_with: %w", err)
			}
			result.Passed, result.Failed, result.Skipped = orEmpty(result.Passed), orEmpty(result.Failed), orEmpty(result.Skipped)
			summary := testsSummary(result, "")
			if result.Status == world.TestsNoRunner {
				summary = "its runner is not installed"
			}
			if result.Status != world.TestsPassed {
				scope.Note(text.WithLog(fmt.Sprintf("`%s`: %s", text.Line(line, mostBytes), summary), result.Tail))
			}
			return result, nil
		},
	}
}

func fill() flow.Function {
	return flow.Function{
		Name: "fill", Signatures: []any{new(func(string, any) string)},
		Call: func(_ flow.Scope, args []any) (any, error) {
			if len(args) == 2 {
				if values, isMap := dynamic.Plain(args[1]).(map[string]any); isMap {
					return fillLine(dynamic.Text(args[0]), values)
				}
			}
			return nil, fmt.Errorf("fill takes a command line and a map of values, not %s", dynamic.Brief(args))
		},
	}
}

// fillLine replaces each {name} that has a value. Other braces are the shell's.
func fillLine(line string, values map[string]any) (string, error) {
	// A line's own "{{", as in a Go template, must not be taken for a placeholder.
	const braces = "\uE002"
	pairs := []string{"{{", braces}
	plain, literal := true, []string{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, "${"+name+"}", "${"+name+"}", "{"+name+"}", "{{ "+name+" }}")
		words := operands(line, name, values[name])
		plain = plain && (!strings.Contains(line, "{"+name+"}") || len(words) == 1 && shell.Quote(words[0]) == words[0])
		literal = append(literal, "${"+name+"}", "${"+name+"}", "{"+name+"}", strings.Join(words, " "))
	}
	filled, err := shell.Fill(strings.NewReplacer(pairs...).Replace(line), func(name string) ([]string, error) {
		return operands(line, name, values[name]), nil
	})
	switch {
	case err != nil:
		return "", fmt.Errorf("fill: %s: %s", line, strings.NewReplacer("{{ ", "{", " }}", "}").Replace(err.Error()))
	case plain:
		// Words that need no quotes leave the line as its author would write it.
		return strings.NewReplacer(literal...).Replace(line), nil
	}
	return strings.ReplaceAll(filled, braces, "{{"), nil
}

// operands gives the words of a value. A test's file or name comes from the agent,
// and as an option such as go's -exec it would run what nobody has approved.
func operands(line, name string, value any) []string {
	words := slices.Clone(dynamic.Texts(value))
	beginsWord := slices.ContainsFunc(strings.Fields(line), func(word string) bool {
		return strings.HasPrefix(strings.TrimLeft(word, `"'`), "{"+name+"}")
	})
	for i, word := range words {
		switch {
		case !strings.HasPrefix(word, "-"):
		case name == "file" || name == "files":
			words[i] = "./" + word
		case name == "name" && beginsWord:
			words[i] = strings.TrimLeft(word, "-")
		}
	}
	return words
}

// named keeps the test ids that one of some references stands for.
func named() flow.Function {
	return flow.Function{
		Name: "named", Signatures: []any{new(func(any, any, ...any) []string)},
		Call: func(_ flow.Scope, args []any) (any, error) {
			if len(args) < 2 {
				return nil, fmt.Errorf("named takes test ids and names, not %s", dynamic.Brief(args))
			}
			ids, err := paths("named", args[0])
			if err != nil {
				return nil, err
			}
			references, err := paths("named", args[1:])
			return slices.DeleteFunc(append([]string{}, ids...), func(id string) bool {
				return !slices.ContainsFunc(references, func(reference string) bool { return testrun.StandsFor(reference, id) })
			}), err
		},
	}
}
