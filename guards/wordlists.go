package guards

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// wordLists are the lists that a flow gives a function in place of its own, by name.
type wordLists map[string]any

// replace puts each given list in the place of the known one of its name.
func (w wordLists) replace(function string, known map[string]*[]string) error {
	for _, name := range slices.Sorted(maps.Keys(w)) {
		list, found := known[name]
		if !found {
			return fmt.Errorf("%s has no list %q; choose from: %s",
				function, name, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		}
		*list = dynamic.Texts(w[name])
	}
	return nil
}

// ofPathAndWords makes a function of a path and, optionally, a map of word lists.
func ofPathAndWords[T any](name string, call func(flow.Scope, string, wordLists) (T, error)) flow.Function {
	return flow.Function{
		Name: name, Needs: flow.NeedsFiles,
		Signatures: []any{new(func(string) T), new(func(string, map[string]any) T)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			var given map[string]any
			if len(args) == 2 {
				var isMap bool
				if given, isMap = dynamic.Plain(args[1]).(map[string]any); !isMap {
					return nil, fmt.Errorf("%s takes a map of lists after the path, not %s", name, dynamic.Brief(args[1]))
				}
				args = args[:1]
			}
			return ofText(name, flow.NeedsFiles, func(scope flow.Scope, path string) (T, error) {
				return call(scope, path, given)
			}).Call(scope, args)
		},
	}
}
