package testdiff

import (
	"slices"

	"github.com/flowgate/flowgate/internal/testcases"
)

// blameTables counts a change to a table of parameters as an edit of the tests that
// take their cases from it, as if it stood in their decorators. Unless something
// else uses the table, that is all there is to say of it, so it leaves the helpers.
func blameTables(tests []*test, before, after *suite) {
	var tables []*part
	for _, t := range tests {
		if t.before == nil || t.after == nil {
			continue
		}
		for _, name := range t.after.header() {
			was, now := t.before.scope.table(name), t.after.scope.table(name)
			if was == nil || now == nil || was.digest == now.digest || !slices.Contains(t.before.header(), name) {
				continue
			}
			if t.verdict == unchanged {
				t.verdict = edited
			}
			if !slices.Contains(tables, now) && !after.usesInCode(now) {
				tables = append(tables, was, now)
			}
		}
	}
	isTable := func(p *part) bool { return slices.Contains(tables, p) }
	before.helpers, after.helpers = slices.DeleteFunc(before.helpers, isTable), slices.DeleteFunc(after.helpers, isTable)
	for _, table := range tables {
		delete(table.scope.names, table.Name)
	}
}

// header gives the words outside a test's body: its decorators, or the arguments of `it.each`.
func (p *part) header() []string {
	outside, _ := pair(p.Words, p.Body, func(word string) string { return word }, func(_, _ string) {})
	return outside
}

// table gives the value that a name was last assigned, and nil for a function or an import.
func (s *scope) table(name string) *part {
	found := s.lookUp(name)
	if len(found) == 0 {
		return nil
	}
	last := found[len(found)-1]
	at := slices.Index(last.Words, name)
	if last.Kind != testcases.Definition || at < 0 || at+1 == len(last.Words) || last.Words[at+1] != "=" && last.Words[at+1] != ":" {
		return nil
	}
	return last
}

// usesInCode reports whether a helper or a test's body names a table.
func (s *suite) usesInCode(table *part) bool {
	return slices.ContainsFunc(s.tests, func(p *part) bool { return slices.Contains(p.Body, table.Name) }) ||
		slices.ContainsFunc(s.helpers, func(p *part) bool { return p != table && slices.Contains(p.Words, table.Name) })
}
