// Package schemas holds the JSON Schemas of the files that flowgate reads and
// of what it prints.
package schemas

import (
	"embed"
	"encoding/json"
	"strings"
)

//go:embed *.json
var files embed.FS

// Names lists the schemas, sorted.
func Names() []string {
	entries, _ := files.ReadDir(".") // the root of an embedded folder is always there
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".json")
	}
	return names
}

// Read returns the named schema, and whether there is one.
func Read(name string) ([]byte, bool) {
	data, err := files.ReadFile(name + ".json")
	if name == "module" || name == "rules" {
		data = withFlowDefinitions(data)
	}
	return data, err == nil
}

// withFlowDefinitions completes a schema that shares parts with that of a flow,
// so that each stays one file for an editor. A flow's key is flow_KEY there.
func withFlowDefinitions(data []byte) []byte {
	var schema map[string]any
	var flow struct{ Properties, Definitions map[string]json.RawMessage }
	// The files are embedded and tested, so none of this fails.
	source, _ := files.ReadFile("flow.json")
	_, _ = json.Unmarshal(data, &schema), json.Unmarshal(source, &flow)
	for _, key := range []string{"params", "vars", "use", "let", "guards", "actions", "rules"} {
		flow.Definitions["flow_"+key] = flow.Properties[key]
	}
	schema["definitions"] = flow.Definitions
	data, _ = json.MarshalIndent(schema, "", "  ")
	return append(data, '\n')
}
