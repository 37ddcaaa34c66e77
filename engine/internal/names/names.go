// Package names says how the names of a flow and of its modules share one table.
// No expression can spell a key with ":", "^" or "·", which is what keeps such
// a name private.
//
//	tidy                   the flow's own
//	commits.tidy           exported by the module that the flow calls commits
//	commits.params.strict  a param of that module
//	commits:loose          private to it; commits+1:loose to the file that extends it
//	commits:vars.count     one of its vars
//	commits:git.dirty      exported by a module that it uses
//	tidy^1:super           the definition that tidy replaced
//	·7                     a text or value that has no name of its own
package names

import (
	"strconv"
	"strings"
)

// Super is how a definition reads the one that it replaces.
const Super = "super"

const unnamedPrefix = "·"

// Unnamed is the key of the nth value that has no name.
func Unnamed(n int) string { return unnamedPrefix + strconv.Itoa(n) }

// IsUnnamed reports whether a key came from Unnamed.
func IsUnnamed(key string) bool { return strings.HasPrefix(key, unnamedPrefix) }

// Spoken is how a report names a key: commits.loose for commits:loose, and tidy
// for the definition that tidy replaced.
func Spoken(key string) string {
	key, _, _ = strings.Cut(key, "^")
	return strings.ReplaceAll(key, ":", ".")
}

// ReadVar is the expression that reads a module's var from those of the flow.
func ReadVar(name string) string { return `vars["` + name + `"]` }

// VarOf gives the name back from what ReadVar made.
func VarOf(expression string) (name string, ok bool) {
	name, begins := strings.CutPrefix(expression, `vars["`)
	name, ends := strings.CutSuffix(name, `"]`)
	return name, begins && ends && strings.Contains(name, ".") && !strings.Contains(name, `"`)
}

// Scope holds the prefixes under which a name is looked up, in order. The flow's
// own scope is empty.
type Scope []string

// Prefixes is never empty.
func (s Scope) Prefixes() []string {
	if len(s) == 0 {
		return []string{""}
	}
	return s
}

// Own is the prefix that only this scope has.
func (s Scope) Own() string { return s.Prefixes()[0] }

// InModule reports whether the scope is a module's.
func (s Scope) InModule() bool { return len(s) > 0 && s[len(s)-1] != "" }

// Find looks a name up in a table, and gives its key and its value.
func Find[T any](s Scope, name string, get func(key string) (T, bool)) (key string, value T, found bool) {
	if len(s) == 0 || IsUnnamed(name) {
		value, found = get(name)
		return name, value, found
	}
	for _, prefix := range s {
		if value, found = get(prefix + name); found {
			return prefix + name, value, true
		}
	}
	return name, value, false
}
