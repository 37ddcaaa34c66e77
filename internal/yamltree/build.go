package yamltree

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/dynamic"
)

// From makes a tree of a Go value, so that it can be written. The keys of a Go
// map are sorted, and a json.Number stays as it is spelled.
func From(value any) *Node {
	switch value := value.(type) {
	case nil:
		return &Node{Kind: Null, Scalar: "null"}
	case string:
		return &Node{Kind: String, Scalar: strings.ToValidUTF8(value, "\uFFFD")}
	case bool:
		return &Node{Kind: Bool, Scalar: dynamic.JSON(value)}
	case int:
		return &Node{Kind: Int, Scalar: dynamic.JSON(value)}
	case json.Number:
		return &Node{Kind: Float, Scalar: string(value)}
	case []any:
		list := &Node{Kind: List}
		for _, item := range value {
			list.Items = append(list.Items, From(item))
		}
		return list
	case map[string]any:
		fields := &Node{Kind: Map}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields.Entries = append(fields.Entries, Entry{From(key), From(value[key])})
		}
		return fields
	}
	plain := dynamic.Plain(value)
	if fraction, ok := plain.(float64); ok {
		return From(json.Number(dynamic.JSON(fraction)))
	}
	return From(plain)
}
