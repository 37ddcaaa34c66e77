package eval

import (
	"slices"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/engine/internal/names"
)

// Compiling is most of what an expression costs a hook, and most that a hook meets
// are a mere name, or a chain of `and` that ends at its first name.

// uncompiled gives the value of such an expression. Whatever is absent or goes
// wrong is left to the compiled form, which explains it.
func (e *Env) uncompiled(source string) (value any, known bool) {
	if e.watch != nil {
		return nil, false
	}
	if value = e.stored(source); value != nil {
		return value, true
	}
	head, rest, isChain := strings.Cut(source, " and ")
	if !isChain || bindsLooser(rest) {
		return nil, false
	}
	name, negated := strings.CutPrefix(head, "not ")
	if e.isNamed(name) {
		value, _ = e.named(name)
	} else {
		value = e.stored(name)
	}
	held, isBool := value.(bool)
	return false, isBool && held == negated
}

// stored gives the param or var that a source names, and otherwise nil.
func (e *Env) stored(source string) any {
	if name, ok := names.VarOf(source); ok {
		return e.vars[name]
	}
	switch root, name, _ := strings.Cut(source, "."); {
	case strings.ContainsFunc(name, endsWord):
	case root == "params":
		return e.params[name]
	case root == "vars":
		return e.vars[name]
	}
	return nil
}

// bindsLooser reports whether a text may hold an operator of lower precedence than `and`.
func bindsLooser(source string) bool {
	return strings.ContainsAny(source, "?|;") || strings.Contains(source, "or") && slices.Contains(strings.FieldsFunc(source, endsWord), "or")
}

func endsWord(r rune) bool { return !unicode.IsLetter(r) && r != '_' }
