package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// maxModules limits the uses of modules in one flow, those by modules included.
const maxModules = 256

// module is one use of a module. Its names go into the flow's own table, under
// keys that begin with the use's key.
type module struct {
	key string
	// chain holds its files, the base last. Each has private names of its own.
	chain   []*sourceFile
	exports map[string]bool
	// vars are the keys of its vars.
	vars []string
}

// scopeOf is the scope of a file of the chain.
func (m *module) scopeOf(file *sourceFile) names.Scope {
	if layer := len(m.chain) - 1 - slices.Index(m.chain, file); layer > 0 {
		return names.Scope{fmt.Sprintf("%s+%d:", m.key, layer), m.key + "."}
	}
	return names.Scope{m.key + ":", m.key + "."}
}

// readUses reads the `use` of a tree that came from the files of a chain.
func (u *unit) readUses(tree *yamltree.Node, in names.Scope, chain []*sourceFile) {
	for _, entry := range tree.Get("use").Map() {
		alias, key := entry.Name(), in.Own()+entry.Name()
		u.unreadable[key] = true
		switch {
		case !checkIdentifier(entry.Key), !entry.Value.Fields("a use of a module", "module", "with"):
		case u.checker.Reserved(alias) || isRoot(alias) || alias == names.Super:
			entry.Key.Errorf("the name %q is taken by the expression language", alias).Hintf("use the module under another name")
		case declares(tree, "let", alias):
			taken := append(tree.Get("let").Key(alias).List(), tree.Get("guards").Key(alias).List()...)[0]
			taken.Errorf("%q is also the name of the module that is used at %s", alias, entry.Key.Pos).Hintf("rename one of them")
		case entry.Value.Get("module") == nil:
			entry.Key.Errorf("%s names no module", alias).Hintf("add module: NAME")
		default:
			node := entry.Value.Get("module")
			if m := u.readModule(u.referredModule(node, u.origins(), u.releaseAt(node, chain)), key, node); m != nil {
				u.readModuleParams(m, scoped{entry.Value, in})
				delete(u.unreadable, key)
			}
		}
	}
}

// releaseAt is the release whose built-in modules a node of a chain uses.
func (l *loading) releaseAt(node *yamltree.Node, chain []*sourceFile) int {
	at := slices.IndexFunc(chain, func(file *sourceFile) bool { return l.label(file.address) == node.Pos.File })
	if at >= 0 && isModuleFile(node.Pos.File) {
		return chain[at].usesRelease
	}
	return l.releaseBelow(chain[:at+1])
}

// readModule declares all of a module's names but its params. It returns nil if
// the module cannot be read. Problems of the use itself are reported at a node.
func (u *unit) readModule(file *sourceFile, key string, at *yamltree.Node) *module {
	if file == nil {
		return nil
	}
	if first := slices.Index(u.using, file.name); first >= 0 {
		at.Errorf("modules use each other in a cycle: %s", arrows(u.using[first:], file.name)).Hintf("move what they share into a module that uses none of them")
		return nil
	}
	if len(u.using) >= maxNesting || len(u.modules) >= maxModules {
		at.Errorf("the flow uses more than the limit of %d modules, or nests them deeper than %d", maxModules, maxNesting)
		return nil
	}
	m := &module{key: key, chain: u.moduleChain(file), exports: map[string]bool{}}
	if m.chain == nil {
		return nil
	}
	u.modules, u.using = append(u.modules, m), append(u.using, file.name)
	for _, file := range slices.Backward(m.chain) {
		u.readModuleFile(m, file)
	}
	u.using = u.using[:len(u.using)-1]
	return m
}

func (u *unit) readModuleFile(m *module, file *sourceFile) {
	tree, in := expandFlow(file.tree), m.scopeOf(file)
	tree.Fields("a module", "version", "name", "description", "extends", "use", "params", "vars", "let", "guards", "actions", "exports")
	if name := tree.Get("name"); name.Text() != "" && name.Scalar != file.name {
		name.Warnf("the module is named %q after its file, not %q", file.name, name.Scalar).Hintf("write name: %s, or rename the file", file.name)
	}
	tree.Get("description").Text()
	if len(tree.Get("exports").List()) == 0 && tree.Get("extends") == nil {
		tree.Errorf("the module exports nothing").Hintf("list the names that flows may use under exports")
	}
	own := slices.Concat(tree.Get("let").Keys(), tree.Get("guards").Keys(), tree.Get("actions").Keys(), tree.Get("vars").Keys())
	for _, item := range tree.Get("exports").List() {
		if name := item.Text(); isName(name, "") && (slices.Contains(own, name) || m.exports[name]) {
			m.exports[name] = true
		} else if item.IsScalar() {
			item.Errorf("this file has no guard, value, var or list of actions %q to export", name).Suggest(name, own)
		}
	}
	u.readUses(tree, in, m.chain)
	u.readModuleVars(m, tree, in)
	u.readNames(tree, in, func(name string) string {
		if m.exports[name] {
			return m.key + "." + name
		}
		return in.Own() + name
	})
}

// readModuleVars gives each var a place among the flow's, as ALIAS.NAME. An
// export means the var only where no value or guard has its name.
func (u *unit) readModuleVars(m *module, tree *yamltree.Node, in names.Scope) {
	for i, variable := range readDeclarations(tree.Get("vars"), "a var", string(Set)) {
		name, spec := variable.Name, tree.Get("vars").Entries[i].Value
		exported := m.exports[name] && !declares(tree, "let", name)
		if exported && u.definitions[m.key+"."+name] != nil {
			u.report.Errorf(variable.Pos, "the module that this one extends exports %q already", name).Hintf("choose another name")
			continue
		}
		variable.Name = strings.ReplaceAll(in.Own(), ":", ".") + name
		key := in.Own() + "vars." + name
		if exported {
			variable.Name, key = strings.ReplaceAll(m.key, ":", ".")+"."+name, m.key+".vars."+name
			// The base may have a private var of this name.
			if len(m.chain) > 1 && u.definitions[m.key+":vars."+name] != nil {
				variable.Name += "+"
			}
		}
		named := Named{Expr: Text{Text: names.ReadVar(variable.Name), Pos: variable.Pos}}
		u.add(key, &definition{declared: &variable, read: func() (Named, exprcheck.Type) {
			u.checkVar(&variable, spec, in)
			u.needs = []need{{name: "vars." + variable.Name}}
			return named, variable.Type.checked()
		}})
		if m.vars = append(m.vars, key); exported {
			u.add(m.key+"."+name, &definition{declared: &variable, read: func() (Named, exprcheck.Type) {
				if !slices.Contains(u.resolving, key) {
					u.resolve(key)
				}
				u.needs = []need{{name: "vars." + variable.Name}}
				return named, variable.Type.checked()
			}})
		}
	}
}

// readModuleParams makes each param a named value: what the use gives, else the
// default. With no use, a param that must be given has only its type.
func (u *unit) readModuleParams(m *module, use scoped) {
	var specs *yamltree.Node
	for _, file := range slices.Backward(m.chain) {
		if own := expandDeclarations(file.tree.Get("params")); own != nil {
			specs = overlay(specs, own)
		}
	}
	params, with := readDeclarations(specs, "a param"), use.node.Get("with")
	for _, entry := range with.Map() {
		declared(params, entry.Key, "the module "+m.chain[0].name+" has no param")
	}
	for i, param := range params {
		given := scoped{with.Get(param.Name), use.scope}
		spec := specs.Entries[i].Value
		byDefault := scoped{node: spec.Get("default")}
		for _, file := range m.chain {
			if byDefault.node != nil && byDefault.node.Pos.File == u.label(file.address) {
				byDefault.scope = m.scopeOf(file)
			}
		}
		if given.node == nil {
			given = byDefault
		}
		u.warnCommandsIn(given.node, spec)
		if given.node == nil && use.node != nil {
			use.node.Get("module").Errorf("the module %s needs the param %q", m.chain[0].name, param.Name).Hintf("add with: { %s: ... }", param.Name)
		}
		u.add(m.key+".params."+param.Name, &definition{declared: &param, given: given, read: func() (Named, exprcheck.Type) {
			// A default that is one placeholder gives the param its type.
			if param.Type == "" {
				u.checkDefault(&param, spec, site{scope: byDefault.scope})
			}
			if given.node == nil {
				return Named{}, param.Type.checked()
			}
			named := Named{form: &Form{Cases: []Case{{Value: u.value(given.node, &param, site{scope: given.scope})}}}}
			if hasPlaceholder(given.node) || isByCase(given.node) {
				named.form.Param = Declaration{Name: param.Name, Type: param.Type, Values: param.Values}
			}
			return named, param.Type.checked()
		}})
	}
}

// buildModule checks a module by itself, as far as that can be done with no flow.
func (l *loading) buildModule(file *sourceFile) *unit {
	u := &unit{loading: l, flow: &Flow{}}
	u.beginTyping()
	u.unreached = true
	if m := u.readModule(file, "module", nil); m != nil {
		u.readModuleParams(m, scoped{})
		u.checkRemaining()
	}
	return u
}
