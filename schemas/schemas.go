// Package schemas holds the JSON Schemas of the files that flowgate reads and
// of what it prints.
package schemas

import (
	"embed"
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
	return data, err == nil
}
