package guards

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/text"
)

// without takes linear time, where filter with `not in` would compare each of
// a suite's thousands of ids with each.
func without() flow.Function {
	return flow.Function{
		Name: "without", Signatures: []any{new(func(any, any, ...any) []string)},
		Call: func(_ flow.Scope, args []any) (any, error) {
			if len(args) < 2 {
				return nil, errors.New("without takes a list and the lists to take from it")
			}
			if args[0] == nil {
				return nil, dynamic.ErrAbsent
			}
			items, err := paths("without", args[0])
			if err != nil {
				return nil, err
			}
			unwanted, err := paths("without", args[1:])
			if err != nil {
				return nil, err
			}
			seen := make(map[string]bool, len(unwanted))
			for _, item := range unwanted {
				seen[item] = true
			}
			rest := []string{}
			for _, item := range items {
				if !seen[item] {
					seen[item], rest = true, append(rest, item)
				}
			}
			return rest, nil
		},
	}
}

// common keeps the texts of a list that are also in another, each once.
func common() flow.Function {
	return flow.Function{
		Name: "common", Signatures: []any{new(func(any, any, ...any) []string)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			if len(args) < 2 {
				return nil, errors.New("common takes a list and the lists to compare it with")
			}
			others, err := without().Call(scope, args)
			if err != nil {
				return nil, err
			}
			return without().Call(scope, []any{args[0], others})
		},
	}
}

// listOf writes the first few texts of a list for a message, and counts the rest.
func listOf() flow.Function {
	return flow.Function{
		Name: "list_of", Signatures: []any{new(func(any) string), new(func(any, int) string)},
		Call: func(_ flow.Scope, args []any) (any, error) {
			most := 5
			if len(args) > 1 {
				given, _ := dynamic.Plain(args[1]).(int)
				most = max(given, 1)
			}
			return text.List(dynamic.Texts(args[0]), most), nil
		},
	}
}

func keep(scope flow.Scope, list []string) (string, error) {
	if len(list) == 0 {
		return "", nil
	}
	key, err := scope.World().Keep(slices.Compact(slices.Sorted(slices.Values(list))))
	if err != nil {
		return "", fmt.Errorf("keep: %w", err)
	}
	return key, nil
}

func kept(scope flow.Scope, key string) ([]string, error) {
	if key == "" {
		return []string{}, nil
	}
	list, err := scope.World().Kept(key)
	if err != nil {
		return nil, fmt.Errorf("kept: %w", err)
	}
	return list, nil
}
