package testdiff

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"
)

// fixtureChanged reports whether anything that a fixture held is different or gone.
func fixtureChanged(file, was, now string) bool {
	opener := map[string]string{".snap": "exports[", ".ambr": "# name: "}[path.Ext(file)]
	switch {
	case opener != "" && strings.Contains(was, opener):
		// The last entry of a name is the one that counts.
		later := snapshots(now, opener)
		for name, entry := range snapshots(was, opener) {
			if later[name] != entry {
				return true
			}
		}
		return false
	case path.Ext(file) == ".json" && json.Valid([]byte(was)):
		return compact(was) != compact(now)
	}
	return was != now
}

// snapshots gives the entries of a file from jest, vitest or syrupy by their names.
func snapshots(content, opener string) map[string]string {
	entries := map[string]string{}
	for _, entry := range strings.Split("\n"+content, "\n"+opener)[1:] {
		name, _, _ := strings.Cut(entry, "\n")
		name, _, _ = strings.Cut(name, "] = ")
		entries[name] = strings.TrimSpace(entry)
	}
	return entries
}

// compact spells JSON without its layout, and any other text as it is.
func compact(content string) string {
	var out bytes.Buffer
	if json.Compact(&out, []byte(content)) != nil {
		return content
	}
	return out.String()
}
