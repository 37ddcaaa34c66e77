package flow

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// replacedMark ends the name of an inherited entry that is kept for `super`.
const replacedMark = "^"

// readNames declares the named values, guards and lists of actions of a flow or
// of one file of a module. A name whose key is taken replaces what is there.
func (u *unit) readNames(tree *yamltree.Node, in names.Scope, keyOf func(name string) string) {
	hasSuper := declares(tree, "let", names.Super)
	for _, section := range []string{"let", "guards"} {
		for _, entry := range tree.Get(section).Map() {
			name := entry.Key.AsText(strings.TrimRight(entry.Name(), replacedMark))
			var key string
			var ok bool
			if u.isAlias(tree, name.Scalar) {
				key, ok = in.Own()+name.Scalar, u.checkOverride(name, in)
			} else {
				key, ok = keyOf(name.Scalar), u.checkNewName(name)
			}
			d := u.readDefinition(entry, section == "guards", key, in, hasSuper)
			if old := u.definitions[key]; ok && old != nil && old.isGuard != d.isGuard {
				name.Errorf("%q is both a named value and a guard", name.Scalar).Hint = kindHint(tree, name.Scalar, old)
			} else if ok {
				u.add(key, d)
			}
		}
	}
	u.readLists(tree.Get("actions"), in, keyOf)
}

func kindHint(tree *yamltree.Node, name string, old *definition) string {
	switch {
	case tree.Get("let").Key(name) != nil && tree.Get("guards").Key(name) != nil:
		return "rename one of them"
	case old.isGuard:
		return "to override it, move it under guards"
	}
	return "to override it, move it under let"
}

// isAlias reports whether a name begins with that of a module which the tree uses.
func (u *unit) isAlias(tree *yamltree.Node, name string) bool {
	alias, _, dotted := strings.Cut(name, ".")
	return dotted && tree.Get("use").Key(alias) != nil
}

func (u *unit) checkNewName(key *yamltree.Node) bool {
	name := key.Scalar
	if !checkIdentifier(key) {
		return false
	}
	if function := u.library.Function(name); u.checker.Reserved(name) || isRoot(name) || function != nil && function.Reserved {
		key.Errorf("the name %q is taken by the expression language", name).Hintf("choose another, such as %s_value", name)
		return false
	}
	return true
}

// checkOverride checks a name such as commits.tidy under `let` or `guards`.
func (u *unit) checkOverride(key *yamltree.Node, in names.Scope) bool {
	alias, name, _ := strings.Cut(key.Scalar, ".")
	switch old := u.definitions[in.Own()+key.Scalar]; {
	case u.isUnreadable(in, alias):
	case old != nil && old.declared != nil:
		key.Errorf("%s is a param or a var of the module, and cannot be overridden", key.Scalar).Hintf("a param is given under use: { %s: { with: ... } }", alias)
	case old != nil:
		return true
	case !u.reportPrivate(in, alias, name, key.Pos):
		key.Errorf("%s exports no guard or value %q", alias, name).Suggest(name, u.membersOf(in, alias))
	}
	return false
}

// readDefinition reads an entry of `let` or `guards`. What a guard leaves out
// comes from the one that it replaces, unless that lives on as `super`.
func (u *unit) readDefinition(entry yamltree.Entry, isGuard bool, key string, in names.Scope, hasSuper bool) *definition {
	d, body, old := &definition{isGuard: isGuard}, entry.Value, u.definitions[key]
	if isGuard {
		body, d.message = entry.Value.Get("expr"), scoped{entry.Value.Get("message"), in}
		if entry.Value.Is(yamltree.Null) {
			entry.Value.Expected("an expression")
		} else if entry.Value.Fields("a guard", "expr", "message") && body == nil && old == nil && !strings.Contains(entry.Name(), ".") {
			entry.Key.Errorf("the guard %q has no condition", entry.Name()).Hintf("add one under expr")
		}
	}
	switch {
	case old == nil:
	case !hasSuper && u.readsSuper(body):
		u.replaced++
		prefix := fmt.Sprintf("%s%s%d:", key, replacedMark, u.replaced)
		u.add(prefix+names.Super, old)
		in = append(names.Scope{prefix}, in.Prefixes()...)
	case d.message.node == nil:
		d.message = old.message
	}
	if body == nil && old != nil {
		d.read = old.read
		return d
	}
	d.read = func() (Named, exprcheck.Type) {
		if !isGuard && isByCase(body) {
			return u.readCases(body, slot{site: site{scope: in}, values: true, expressions: true})
		}
		s := expressionSource(body)
		valueType := u.check(s, site{scope: in}).Type
		if isGuard {
			u.expectBool(s, valueType)
		}
		named := Named{Expr: textOf(body)}
		if len(in) > 0 {
			named.form = &Form{Scope: in}
		}
		return named, valueType
	}
	return d
}

// readsSuper reports whether a definition may use the one that it replaces. It
// is exact for an expression, since a guard's message depends on the answer.
func (l *loading) readsSuper(body *yamltree.Node) bool {
	if body == nil {
		return false
	}
	words := map[string]bool{}
	if addWords(words, body); !body.IsScalar() {
		return words[names.Super]
	}
	if !strings.Contains(body.Scalar, names.Super) || strings.Contains(strings.Join(strings.Fields(body.Scalar), " "), "let super") {
		return false
	}
	e, _ := l.expressionChecker().Parse(body.Scalar) // its reader reports a problem
	return e != nil && slices.ContainsFunc(e.Reads, func(read exprcheck.Read) bool { return read.Path[0] == names.Super })
}

// checkNames checks each of the flow's named values and guards, used or not,
// and the vars of its modules, which every run has.
func (u *unit) checkNames() {
	for _, name := range slices.Concat(u.tree.Get("let").Keys(), u.tree.Get("guards").Keys()) {
		u.resolve(name)
	}
	for _, m := range u.modules {
		for _, key := range m.vars {
			u.resolve(key)
			variable := u.definitions[key].declared
			if exported := u.definitions[variable.Name]; exported != nil && exported.declared == variable {
				u.resolve(variable.Name)
			}
			u.flow.Vars = append(u.flow.Vars, *variable)
		}
	}
}

// checkRemaining checks what the flow's states did not lead to.
func (u *unit) checkRemaining() {
	u.checkLists(func(key string) bool { return isName(key, "") })
	u.checkMessages()
	u.warnEventReads()
	u.unreached = true
	for _, key := range slices.Sorted(maps.Keys(u.definitions)) {
		if !strings.Contains(key, replacedMark) {
			u.resolve(key)
		}
	}
	u.checkLists(func(string) bool { return true })
	u.checkMessages()
}

// checkMessages comes late, since a message may read the guard that it belongs to.
func (u *unit) checkMessages() {
	for ; len(u.unworded) > 0; u.unworded = u.unworded[1:] {
		key := u.unworded[0]
		message := u.definitions[key].message
		text := u.text(message.node, site{scope: message.scope})
		if guard, found := u.flow.Named(key); found {
			guard.Message = text
			u.flow.named.Set(key, guard)
		}
	}
}
