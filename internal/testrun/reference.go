package testrun

import (
	"path"
	"strings"
)

// StandsFor reports whether a test as people write it down, "name" or
// "file::name", is the one with an id. Only some runners put the file in their
// ids, and the reference may name it from a folder further in.
func StandsFor(reference, id string) bool {
	file, name, _ := strings.Cut(reference, scopeMark)
	if name == "" || path.Ext(file) == "" {
		return reference != "" && answersTo(id, reference)
	}
	scope, _, scoped := strings.Cut(id, scopeMark)
	if scoped && path.Ext(scope) == path.Ext(file) && !strings.HasSuffix("/"+scope, "/"+path.Clean(file)) {
		return false
	}
	return answersTo(id, name) || !scoped && answersTo(id, strings.ReplaceAll(name, scopeMark, "."))
}
