// Package conventional reads the subjects of conventional commits.
package conventional

import "strings"

// Parse reads "type(scope)!: text", where the scope and "!" are optional.
// Any other subject has neither type nor scope.
func Parse(subject string) (kind, scope string) {
	lead, _, found := strings.Cut(subject, ": ")
	kind, scope, scoped := strings.Cut(strings.TrimSuffix(lead, "!"), "(")
	scope, closed := strings.CutSuffix(scope, ")")
	if kind = strings.ToLower(kind); !found || kind == "" || scoped != closed || strings.Trim(kind, "abcdefghijklmnopqrstuvwxyz") != "" {
		return "", ""
	}
	return kind, scope
}
