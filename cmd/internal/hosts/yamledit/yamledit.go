// Package yamledit adds to the lists of a person's YAML file and takes away
// again. It edits lines, so that comments and layout stay, and reads the result
// back; where that is not what was meant, it writes the data out afresh.
package yamledit

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/yamltree"
)

// read gives a file's data. Numbers keep their spelling, in case the file is written afresh.
func read(source string) (any, error) {
	root, problem := yamltree.ParseForeign(strings.ReplaceAll(source, "\r\n", "\n"))
	if problem != nil {
		return nil, fmt.Errorf("%d: %s", problem.Line, problem.Message)
	}
	return root.DataWith(func(scalar *yamltree.Node) any {
		switch {
		case scalar.Is(yamltree.Null):
			return nil
		case scalar.Numeric:
			return json.Number(scalar.Scalar)
		}
		return scalar.Data()
	}), nil
}

// List gives the items of the list at a path, which may be missing. An error
// begins with a line number.
func List(source string, path ...string) ([]any, error) {
	value, err := read(source)
	if err != nil {
		return nil, err
	}
	for depth, key := range path {
		fields, isMap := value.(map[string]any)
		if !isMap && value != nil {
			return nil, fmt.Errorf("%d: expected a map that can hold `%s`", split(source).lineOf(path[:depth]), key)
		}
		value = fields[key]
	}
	items, isList := value.([]any)
	if !isList && value != nil {
		return nil, fmt.Errorf("%d: expected a list under `%s`", split(source).lineOf(path), strings.Join(path, "."))
	}
	return items, nil
}

// Append adds an item, given as one line of YAML, to the list at a path.
func Append(source, item string, path ...string) (string, error) {
	items, err := List(source, path...)
	if err != nil {
		return "", err
	}
	added, err := read(item)
	if err != nil {
		return "", err
	}
	file := split(source)
	file.append(item, path)
	return settle(source, file.String(), append(items, added), path)
}

// Drop takes the items that match out of the list at a path.
func Drop(source string, match func(item any) bool, path ...string) (string, error) {
	items, err := List(source, path...)
	if err != nil || !slices.ContainsFunc(items, match) {
		return source, err
	}
	file := split(source)
	kept := slices.DeleteFunc(slices.Clone(items), match)
	file.drop(items, match, path)
	return settle(source, file.String(), kept, path)
}

// settle gives edited if it is source with these items at the path and no other change.
func settle(source, edited string, items []any, path []string) (string, error) {
	want, err := withList(source, items, path)
	if err != nil {
		return "", err
	}
	got, unreadable := List(edited, path...)
	if rest, err := withList(edited, items, path); unreadable == nil && err == nil &&
		reflect.DeepEqual(append([]any{}, got...), append([]any{}, items...)) && reflect.DeepEqual(rest, want) {
		return edited, nil
	}
	return yamltree.Write(yamltree.From(want), false), nil
}

func withList(source string, items []any, path []string) (map[string]any, error) {
	top, err := read(source)
	fields, _ := top.(map[string]any)
	return put(fields, items, path), err
}

func put(fields map[string]any, items []any, path []string) map[string]any {
	if fields == nil {
		fields = map[string]any{}
	}
	if len(path) == 1 {
		fields[path[0]] = items
		return fields
	}
	inner, _ := fields[path[0]].(map[string]any)
	fields[path[0]] = put(inner, items, path[1:])
	return fields
}
