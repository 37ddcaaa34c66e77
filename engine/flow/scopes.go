package flow

import (
	"maps"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/placeholder"
)

// isRoot reports whether a name is one of those that every expression sees.
func isRoot(name string) bool {
	return slices.Contains([]string{"params", "vars", "event", "run"}, name)
}

// add puts a definition under a key.
func (t *typing) add(key string, d *definition) {
	if dot := strings.LastIndex(key, "."); dot >= 0 && t.definitions[key] == nil && isName(key[dot+1:], "") {
		t.members[key[:dot]] = append(t.members[key[:dot]], key[dot+1:])
	}
	t.definitions[key] = d
}

// definitionOf finds what a name and its fields begin with. It gives
// the key and the name as written, which for a module's export has two parts.
func (t *typing) definitionOf(in names.Scope, path []string) (key, name string, d *definition) {
	get := func(key string) (*definition, bool) { return t.definitions[key], t.definitions[key] != nil }
	for parts := 1; parts <= min(len(path), 2) && isName(path[parts-1], ""); parts++ {
		name = strings.Join(path[:parts], ".")
		if key, d, found := names.Find(in, name, get); found {
			return key, name, d
		}
	}
	return path[0], path[0], nil
}

// noteModule notes that the flow's own text uses a module, if a name is an export.
func (t *typing) noteModule(name string, in names.Scope) {
	if alias, _, dotted := strings.Cut(name, "."); dotted && !in.InModule() {
		t.used["use."+alias] = true
	}
}

// written gives keys as their own files spell them.
func written(keys []string) []string {
	spelled := make([]string, len(keys))
	for i, key := range keys {
		spelled[i] = key[strings.LastIndex(key, ":")+1:]
	}
	return spelled
}

// visible is the record of what an expression reads, whose definitions have been checked.
func (t *typing) visible(e *exprcheck.Expr, s source, in names.Scope) exprcheck.Type {
	fields := map[string]exprcheck.Type{"event": t.event, "run": t.run}
	if !in.InModule() {
		fields["params"], fields["vars"] = t.params, t.vars
	}
	for _, read := range e.Reads {
		root := read.Path[0]
		_, name, d := t.definitionOf(in, read.Path)
		var valueType exprcheck.Type
		if d != nil && d.result != nil {
			valueType = d.result.Type
		}
		if d != nil && name == root || t.isUnreadable(in, root) {
			fields[root] = valueType
			continue
		}
		if d == nil && root == MatchedName && t.hasRules && !in.InModule() {
			fields[root], t.readsMatched = exprcheck.TypeOf([]string{}), true
		}
		members := t.membersOf(in, root)
		if len(members) == 0 && (!in.InModule() || root != "params" && root != "vars") {
			continue
		}
		if _, made := fields[root]; !made {
			fields[root] = exprcheck.Record(nil)
			for _, member := range members {
				fields[root].Set(member, exprcheck.Type{})
			}
		}
		switch {
		case len(read.Path) == 1:
			problem := t.problems.Errorf(s.at(read.Offset), "%s is no value by itself here", root)
			problem.Hintf("read one of its names, as in %s.%s", root, append(members, "NAME")[0])
		case d != nil, t.reportPrivate(in, root, read.Path[1], s.at(read.Offset)):
			fields[root].Set(read.Path[1], valueType)
		}
	}
	return exprcheck.Record(fields)
}

func (t *typing) isUnreadable(in names.Scope, alias string) bool {
	return slices.ContainsFunc(in.Prefixes(), func(prefix string) bool { return t.unreadable[prefix+alias] })
}

// membersOf lists the exports of a module, or a module's own params or vars.
func (t *typing) membersOf(in names.Scope, holder string) (members []string) {
	for _, prefix := range in.Prefixes() {
		members = append(members, t.members[prefix+holder]...)
	}
	return members
}

// reportPrivate reports the use of a name that a module has and does not export.
func (t *typing) reportPrivate(in names.Scope, alias, name string, pos Pos) bool {
	for _, prefix := range in.Prefixes() {
		if private := prefix + alias + ":"; t.definitions[private+name] != nil || t.definitions[private+"vars."+name] != nil {
			t.problems.Errorf(pos, "%s is private to the module that is used as %s", name, alias).
				Hintf("it exports: %s", strings.Join(slices.Sorted(slices.Values(t.members[prefix+alias])), ", "))
			return true
		}
	}
	return false
}

// suggestName gives the problem of an unknown name all the names in scope.
func (t *typing) suggestName(problem *exprcheck.Problem, in names.Scope) {
	for _, key := range slices.Sorted(maps.Keys(t.definitions)) {
		for _, prefix := range in.Prefixes() {
			name, inScope := strings.CutPrefix(key, prefix)
			holder, member, _ := strings.Cut(name, ".")
			if !inScope || !isName(name, ".") {
				continue
			}
			if problem.Choices = append(problem.Choices, holder); member == problem.Word && problem.Hint == "" {
				problem.Hint = `did you mean "` + name + `"?`
			}
		}
	}
	if problem.Choices = slices.Compact(slices.Sorted(slices.Values(problem.Choices))); problem.Word == names.Super {
		problem.Hint = "super is the inherited guard or named value that this one replaces, and here there is none"
	}
}

// withPassedLiterals takes an argument for literal if it is a module's param
// that was given as plain text, so that a state which is named that way can be
// checked, and tracked alone.
func (t *typing) withPassedLiterals(call callSite, in names.Scope) callSite {
	call.Args, call.passed = slices.Clone(call.Args), map[int]Pos{}
	for i, arg := range call.Args {
		path, scope := arg.Path, in
		for len(path) == 2 && path[0] == "params" {
			_, _, d := t.definitionOf(scope, path)
			if d == nil || !d.given.node.IsScalar() {
				break
			}
			node := d.given.node
			if !hasPlaceholder(node) {
				call.Args[i], call.passed[i] = exprcheck.Literal{Known: true, Text: node.Scalar}, node.Pos
			}
			// Only a param of the module around is followed, so the way leads outwards.
			parts, _ := placeholder.Split(node.Scalar)
			if len(parts) != 1 || !parts[0].IsExpr || slices.Contains(d.given.scope, scope[len(scope)-1]) {
				break
			}
			path, scope = strings.Split(parts[0].Text, "."), d.given.scope
		}
	}
	return call
}
