package sim

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"
)

// Each set of keys that the reader takes is a set of properties in the schema,
// to which the manual refers.
func TestTheSchemaHasEveryKey(t *testing.T) {
	data, err := os.ReadFile("../../schemas/scenario.json")
	var schema any
	if err != nil || json.Unmarshal(data, &schema) != nil {
		t.Fatal("cannot read the schema:", err)
	}
	var described [][]string
	var visit func(any)
	visit = func(node any) {
		switch node := node.(type) {
		case []any:
			for _, item := range node {
				visit(item)
			}
		case map[string]any:
			if properties, ok := node["properties"].(map[string]any); ok {
				described = append(described, slices.Sorted(maps.Keys(properties)))
			}
			visit(slices.Collect(maps.Values(node)))
		}
	}
	visit(schema)
	for _, keys := range [][]string{topKeys(), stepKeys(), claimKeys(), eventKeys(), resultKeys()} {
		slices.Sort(keys)
		if !slices.ContainsFunc(described, func(properties []string) bool { return slices.Equal(properties, keys) }) {
			t.Errorf("nothing in the schema has just the keys %v", keys)
		}
	}
}
