package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

// bind fills values with every declared name, in its declared type: from given,
// else from configured, else from the default, which may read earlier ones.
func (e *evaluator) bind(depth int, noun string, declared []flow.Declaration, values, given, configured map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if findDeclaration(declared, name) == nil {
			return fmt.Errorf("there is no %s %q; %s", noun, name, choices(name, declaredNames(declared)))
		}
	}
	for _, declaration := range declared {
		value, ok := given[declaration.Name]
		if !ok {
			value, ok = configured[declaration.Name]
		}
		var err error
		if !ok {
			if declaration.Default.Data == nil {
				return fmt.Errorf("the %s %s is required: add %s", noun, declaration.Name, usage(declaration))
			}
			e.forget()
			if value, err = e.scopeAt(depth).env.Render(declaration.Default.Data); err != nil {
				return fmt.Errorf("%s: %w", declaration.Default.Pos, err)
			}
		}
		if values[declaration.Name], err = e.stored(declaration, value); err != nil {
			return err
		}
	}
	e.forget()
	return nil
}

// render fills in the placeholders of bindings, all from the same moment.
func (e *evaluator) render(depth int, bindings []flow.Binding) (map[string]any, error) {
	values := make(map[string]any, len(bindings))
	for _, binding := range bindings {
		value, err := e.scopeAt(depth).env.Render(binding.Value.Data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", binding.Value.Pos, err)
		}
		values[binding.Name] = value
	}
	return values, nil
}

func findDeclaration(declared []flow.Declaration, name string) *flow.Declaration {
	for i := range declared {
		if declared[i].Name == name {
			return &declared[i]
		}
	}
	return nil
}

func declaredNames(declared []flow.Declaration) []string {
	names := make([]string, len(declared))
	for i, declaration := range declared {
		names[i] = declaration.Name
	}
	return names
}

// usage shows how to give a value on a command line: reason=<string>.
func usage(declaration flow.Declaration) string {
	if len(declaration.Values) > 0 {
		return declaration.Name + "=<" + strings.Join(dynamic.Texts(declaration.Values), "|") + ">"
	}
	return declaration.Name + "=<" + string(declaration.Type) + ">"
}

// choices ends a message about an unknown name with what would be right.
func choices(name string, known []string) string {
	const mostShown = 20
	if nearest := text.Nearest(name, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	if len(known) == 0 {
		return "there are none"
	}
	return "choose from " + text.List(known, mostShown)
}
