package flow

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/internal/dynamic"
)

// Declaration describes a param, a var or a field of event data.
type Declaration struct {
	Name        string
	Pos         Pos
	Description string
	Type        Type
	// Default has nil Data when a value is required.
	Default Value
	// Values, when given, are the only ones allowed (for a list, as items).
	Values []any
}

// Type is the type of a declared value.
type Type string

// The types that a flow can declare.
const (
	String Type = "string"
	Int    Type = "int"
	Bool   Type = "bool"
	List   Type = "list"
	// Set is for vars only. Its value is a sorted list of distinct texts.
	Set Type = "set"
)

// Zero is the value that stands for an absent one.
func (t Type) Zero() any {
	switch t {
	case Int:
		return 0
	case Bool:
		return false
	case List, Set:
		return []any{}
	default:
		return ""
	}
}

// Convert checks a value against the declaration and returns it in the
// declared type. Text, as typed on a command line, is read as that type: a
// list is JSON or separated by commas.
func (d Declaration) Convert(value any) (any, error) {
	converted, ok := d.Type.convert(dynamic.Plain(value))
	if !ok {
		return nil, fmt.Errorf("%s must be %s, not %s", d.Name, d.Type.article(), dynamic.Brief(value))
	}
	if len(d.Values) == 0 {
		return converted, nil
	}
	items, isList := converted.([]any)
	if !isList {
		items = []any{converted}
	}
	for _, item := range items {
		if !slices.ContainsFunc(d.Values, func(allowed any) bool { return dynamic.Text(allowed) == dynamic.Text(item) }) {
			return nil, fmt.Errorf("%s must be one of %s, not %s", d.Name, dynamic.Text(d.Values), dynamic.Brief(item))
		}
	}
	return converted, nil
}

func (t Type) convert(value any) (any, bool) {
	if t == Set {
		return setOf(value)
	}
	switch value := value.(type) {
	case string:
		return t.parse(value)
	case int:
		if t == String {
			return strconv.Itoa(value), true
		}
		return value, t == Int
	case bool:
		return value, t == Bool
	case []any:
		return value, t == List
	}
	return nil, false
}

// setOf takes a list or a single text, where the empty text stands for none.
func setOf(value any) (any, bool) {
	items, isList := value.([]any)
	if !isList && value != "" {
		items = []any{value}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		switch item.(type) {
		case string, int, float64, bool:
			texts[i] = dynamic.Text(item)
		default:
			return nil, false
		}
	}
	slices.Sort(texts)
	set := make([]any, 0, len(texts))
	for _, text := range slices.Compact(texts) {
		set = append(set, text)
	}
	return set, true
}

func (t Type) parse(text string) (any, bool) {
	switch t {
	case Int:
		number, err := strconv.Atoi(text)
		return number, err == nil
	case Bool:
		return text == "true", text == "true" || text == "false"
	case List:
		items := []any{}
		if json.Unmarshal([]byte(text), &items) == nil && items != nil {
			return dynamic.Plain(items), true
		}
		items = []any{}
		for item := range strings.SplitSeq(text, ",") {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
		return items, true
	default:
		return text, true
	}
}

func (t Type) article() string {
	switch t {
	case Int:
		return "an int"
	case Bool:
		return "true or false"
	case Set:
		return "a text or a list of texts"
	default:
		return "a " + string(t)
	}
}
