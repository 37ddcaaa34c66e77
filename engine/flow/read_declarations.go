package flow

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// readDeclarations leaves the type empty where it follows from a placeholder,
// or cannot be told. It allows the given types beside the common ones.
func readDeclarations(node *yamltree.Node, what string, more ...string) []Declaration {
	var declarations []Declaration
	for _, entry := range node.Map() {
		checkIdentifier(entry.Key)
		d := Declaration{Name: entry.Name(), Pos: entry.Key.Pos}
		if spec := entry.Value; spec.Is(yamltree.Null) {
			spec.Errorf("%s has neither a default nor a type", d.Name).Hintf(`write "" for empty text, or { type: string } for a value that must be given`)
		} else if spec.Fields(what, "type", "default", "values", "names", "description") {
			d.read(spec, more)
		}
		if !entry.Value.Is(yamltree.Map) || entry.Value.Get("default") != nil {
			d.Default.Data = d.Type.Zero() // until checkDefault reads it
		}
		declarations = append(declarations, d)
	}
	return declarations
}

func (d *Declaration) read(spec *yamltree.Node, moreTypes []string) {
	d.Description = strings.TrimSpace(spec.Get("description").Text())
	if kind := spec.Get("names"); kind != nil {
		kind.OneOf("kind of name", "commands")
	}
	values, example := spec.Get("values"), spec.Get("default")
	if example == nil && len(values.List()) > 0 {
		example = values.List()[0]
	}
	switch {
	case textOf(spec.Get("type")).Text == string(Set) && !slices.Contains(moreTypes, string(Set)):
		spec.Get("type").Errorf("only a var can be a set").Hintf("write type: list")
	case spec.Get("type") != nil:
		d.Type = Type(spec.Get("type").OneOf("type", append([]string{string(String), string(Int), string(Bool), string(List)}, moreTypes...)...))
	case example.Is(yamltree.Int):
		d.Type = Int
	case example.Is(yamltree.Bool):
		d.Type = Bool
	case example.Is(yamltree.List):
		d.Type = List
	case example == nil || !isLonePlaceholder(example.Scalar):
		d.Type = String
	}
	if values != nil && len(values.List()) == 0 {
		values.Errorf("no value is allowed").Hintf("list the values, or remove the key")
	}
	item := Declaration{Name: "a value of " + d.Name, Type: d.Type}
	for _, node := range values.List() {
		if !node.IsScalar() {
			node.Expected("text, a number or a bool")
		} else if d.Type == List || d.Type == Set || d.Type == "" {
			d.Values = append(d.Values, node.Data())
		} else if value, ok := converted(item, node); ok {
			d.Values = append(d.Values, value)
		}
	}
}

// checkDefaults reads the defaults in the order in which a run computes them:
// a param's sees the params before it, a var's all the params.
func (u *unit) checkDefaults() {
	flow := u.flow
	known := map[string]bool{}
	for i := range flow.Params {
		param := &flow.Params[i]
		u.checkDefault(param, u.tree.Get("params").Entries[i].Value, site{key: "a default", known: known})
		u.params.Set(param.Name, param.Type.checked())
		known["params."+param.Name] = true
	}
	for i := range u.tree.Get("vars").Keys() {
		variable := &flow.Vars[i]
		u.checkVar(variable, u.tree.Get("vars").Entries[i].Value, nil)
		u.vars.Set(variable.Name, variable.Type.checked())
	}
	for _, entry := range u.tree.Get("events").Map() {
		fields := flow.Events[entry.Name()].Data
		for i := range fields {
			u.checkDefault(&fields[i], entry.Value.Get("data").Entries[i].Value, site{})
		}
	}
}

// checkVar reads the default of a var, which nothing else gives its first value.
func (u *unit) checkVar(variable *Declaration, spec *yamltree.Node, in names.Scope) {
	known := map[string]bool{}
	for _, param := range u.flow.Params {
		known["params."+param.Name] = true
	}
	u.checkDefault(variable, spec, site{key: "a default", known: known, scope: in})
	if variable.Default.Data == nil {
		variable.Default = Value{Data: variable.Type.Zero(), Pos: variable.Pos}
		if _, err := variable.Convert(variable.Default.Data); err != nil && variable.Type != "" {
			spec.Errorf("the var %s needs a default", variable.Name).Hintf("add one of its values under default")
		}
	}
}

func (u *unit) checkDefault(d *Declaration, spec *yamltree.Node, at site) {
	node := spec.Get("default")
	if node == nil {
		return
	}
	u.warnCommandsIn(node, spec)
	if d.Type == "" && spec.Get("type") == nil {
		before := u.report.Errors()
		kind := u.placeholders(node, at).Kind()
		for _, candidate := range []Type{String, Int, Bool, List} {
			if candidate.checked().Kind() == kind {
				d.Type = candidate
			}
		}
		if d.Type == "" && u.report.Errors() == before {
			node.Errorf("the type of %s does not follow from its default", d.Name).Hintf("write { type: string, default: ... }, or int, bool or list")
		}
	}
	if value := u.value(node, d, at); value.Data != nil {
		d.Default = value
	}
}

// checked is the type as expressions see it.
func (t Type) checked() exprcheck.Type {
	if t == "" {
		return exprcheck.Type{}
	}
	return exprcheck.TypeOf(t.Zero())
}

// takes reports whether a computed value of a kind can be converted to the type.
func (t Type) takes(kind exprcheck.Kind) bool {
	switch kind {
	case exprcheck.Unknown, exprcheck.String, t.checked().Kind():
		return true
	case exprcheck.Int:
		return t == String || t == Set
	case exprcheck.Float:
		return t == Int
	}
	return false
}

// plainValue reads flow data that is not written by case.
func (t *typing) plainValue(node *yamltree.Node, d *Declaration, at site) Value {
	value := Value{Data: node.Data(), Pos: node.Pos}
	kind := t.placeholders(node, at).Kind()
	switch {
	case d == nil || d.Type == "" || value.Data == nil:
	case !hasPlaceholder(node):
		if data, ok := converted(*d, node); ok {
			value.Data = data
		}
	case !d.Type.takes(kind):
		node.Errorf("%s must be %s, and this is %s", d.Name, d.Type.article(), kind)
	}
	return value
}

// converted checks a literal against a declaration.
func converted(d Declaration, node *yamltree.Node) (any, bool) {
	data := node.Data()
	if data == nil || d.Type == "" {
		return nil, false
	}
	if d.Type == String && node.IsScalar() {
		data = node.Scalar
	}
	value, err := d.Convert(data)
	if err != nil {
		node.Errorf("%v", err)
	}
	return value, err == nil
}

// declared finds the declaration that a key names, or reports the lack.
func declared(declarations []Declaration, key *yamltree.Node, lack string) *Declaration {
	if i := slices.IndexFunc(declarations, func(d Declaration) bool { return d.Name == key.Scalar }); i >= 0 {
		return &declarations[i]
	}
	choices := make([]string, len(declarations))
	for i, d := range declarations {
		choices[i] = d.Name
	}
	problem := key.Errorf("%s %q", lack, key.Scalar)
	problem.Hintf("it declares none")
	problem.Suggest(key.Scalar, choices)
	return nil
}
