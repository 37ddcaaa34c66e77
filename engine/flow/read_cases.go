package flow

import (
	"slices"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// slot is a place that takes a text or a value, which may be written by case.
type slot struct {
	site
	// values allows `value` beside `text`. With expressions, it is an expression.
	values, expressions bool
	// declared, if given, is what each case must suit.
	declared    *Declaration
	isShellLine bool
}

// isCase reports whether a node is a map with a key of a case.
func isCase(node *yamltree.Node) bool {
	return node.Key("if") != nil || node.Key("text") != nil || node.Key("value") != nil
}

// isByCase tells a text or value that is written by case, or joined from parts.
func isByCase(node *yamltree.Node) bool {
	return node.Key("all") != nil || node.Key("all+") != nil || node.Is(yamltree.List) && slices.ContainsFunc(node.Items, isCase)
}

// text reads a text that may hold placeholders or be written by case.
func (t *typing) text(node *yamltree.Node, at site) Text { return t.textIn(node, slot{site: at}) }

// textIn gives a template that the flow's own scope can fill in.
func (t *typing) textIn(node *yamltree.Node, in slot) Text {
	template := t.caseText(node, in)
	if in.scope.InModule() && node.IsScalar() && hasPlaceholder(node) {
		template.Text = t.placeholderFor(Named{form: &Form{Scope: in.scope, Cases: []Case{{Text: template}}}})
	}
	return template
}

// caseText gives a template for the scope in which it is written.
func (t *typing) caseText(node *yamltree.Node, in slot) Text {
	if isByCase(node) {
		in.values = false
		named, _ := t.readCases(node, in)
		return Text{Text: t.placeholderFor(named), Pos: node.Pos}
	}
	before := t.problems.Errors()
	template := t.template(node, in.site)
	switch {
	case !node.IsScalar() || t.problems.Errors() > before:
	case in.isShellLine:
		if err := shell.Check(template.Text); err != nil {
			node.Errorf("%s", text.Line(err.Error(), 400))
		}
	case in.declared != nil && !hasPlaceholder(node):
		converted(*in.declared, node)
	}
	return template
}

// placeholderFor keeps a value under a key of its own, and gives the text that reads it.
func (t *typing) placeholderFor(named Named) string {
	if t.rereading || t.unreached {
		return ""
	}
	t.unnamed++
	t.subject.named.Set(names.Unnamed(t.unnamed), named)
	return "{{ " + names.Unnamed(t.unnamed) + " }}"
}

func (t *typing) readCases(node *yamltree.Node, in slot) (Named, exprcheck.Type) {
	if node.Key("all") != nil || node.Key("all+") != nil {
		return t.readParts(node, in), String.checked()
	}
	named := Named{form: &Form{Scope: in.scope, Cases: []Case{}}}
	var result exprcheck.Type
	items, onlyTexts := node.List(), in.declared == nil || in.declared.Type == String || in.declared.Type == Set
	for i, item := range items {
		one, valueType := t.readCase(item, in)
		named.form.Cases = append(named.form.Cases, one)
		if i == 0 {
			result = valueType
		} else {
			result = result.Common(valueType)
		}
		onlyTexts = onlyTexts && (item.Get("value") == nil || in.declared != nil)
		switch last := i == len(items)-1; {
		case !last && item.Get("if") == nil && isCase(item):
			item.Errorf("this case has no if, so those after it never apply").Hintf("put it last; to join texts, write { all: [...] }")
		case last && item.Get("if") != nil && !onlyTexts:
			item.Errorf("there is no value for when no case holds").Hintf("end the list with a case that has no if")
		}
	}
	return named, result
}

func (t *typing) readCase(node *yamltree.Node, in slot) (Case, exprcheck.Type) {
	keys := []string{"if", "text"}
	if in.values {
		keys = append(keys, "value")
	}
	before := t.problems.Errors()
	if !node.Fields("a case", keys...) {
		return Case{}, exprcheck.Type{}
	}
	misspelled := t.problems.Errors() > before
	one, value := Case{If: t.condition(node.Get("if"), in.site)}, node.Get("value")
	switch {
	case node.Get("text") != nil:
		if one.Text = t.caseText(node.Get("text"), in); value != nil && in.values {
			node.Key("value").Errorf("a case gives a text or a value, not both").Hintf("remove one of them")
		}
		return one, String.checked()
	case value == nil && !misspelled:
		node.Errorf("this case gives nothing").Hintf("add text: ...")
	case value == nil, !in.values:
	case in.expressions:
		one.Expr = textOf(value)
		return one, t.check(expressionSource(value), in.site).Type
	default:
		one.Value = t.plainValue(value, in.declared, in.site)
	}
	return one, exprcheck.Type{}
}

// readParts reads { all: [...] }.
func (t *typing) readParts(node *yamltree.Node, in slot) Named {
	named := Named{form: &Form{Scope: in.scope, Cases: []Case{}, Joined: true}}
	node.Fields("a joined text", "all")
	if in.isShellLine {
		node.Errorf("a shell line cannot be joined from parts").Hintf("write each case as a whole line, or run several lines")
	} else if in.declared != nil && in.declared.Type != String {
		node.Errorf("%s must be %s, and all gives a text", in.declared.Name, in.declared.Type.article())
	}
	part := slot{site: in.site}
	for _, item := range node.Get("all").List() {
		var one Case
		if isCase(item) {
			one, _ = t.readCase(item, part)
		} else {
			one.Text = t.caseText(item, part)
		}
		named.form.Cases = append(named.form.Cases, one)
	}
	return named
}

// value reads flow data that must suit a declaration, if one is given. A list
// that is given for a list is data, whatever its items look like.
func (t *typing) value(node *yamltree.Node, d *Declaration, at site) Value {
	if d != nil && d.Type != "" && isByCase(node) {
		if d.Type != List {
			named, _ := t.readCases(node, slot{site: at, values: true, declared: d})
			return Value{Data: t.placeholderFor(named), Pos: node.Pos}
		}
		if len(node.Items) > 0 && node.Items[0].Key("if") != nil && node.Items[0].Key("value") != nil {
			node.Warnf("%s is a list, so these are its items and not cases", d.Name).Hintf("to choose a list, write the cases under let and name that here")
		}
	}
	value := t.plainValue(node, d, at)
	if at.scope.InModule() && hasPlaceholder(node) {
		value.Data = t.placeholderFor(Named{form: &Form{Scope: at.scope, Cases: []Case{{Value: value}}}})
	}
	return value
}
