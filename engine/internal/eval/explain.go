package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/placeholder"
	"github.com/flowgate/flowgate/internal/text"
)

// Explanation says why a condition came out as it did.
type Explanation struct {
	// Facts are guards' messages, or the deciding parts with their values.
	Facts []string
	// Notes are what the functions behind those parts know.
	Notes []string
	// Guard is the innermost named guard that was false, and Values are the
	// deciding parts with their values, also where a message stands for them.
	Guard  string
	Values []string
	// messages are the Facts that a guard put in its own words, and named are
	// those that begin with a name.
	messages, named []string
}

func (x Explanation) String() string {
	lines := slices.Clone(x.Facts)
	for _, note := range x.Notes {
		if !slices.ContainsFunc(x.Facts, func(fact string) bool { return strings.Contains(fact, note) }) {
			lines = append(lines, text.Indent(note, "  "))
		}
	}
	return strings.Join(lines, "\n")
}

// Add appends what is new in another explanation.
func (x *Explanation) Add(other Explanation) {
	x.Facts = appendNew(x.Facts, other.Facts...)
	x.Notes = appendNew(x.Notes, other.Notes...)
	x.Guard, x.Values = cmp.Or(x.Guard, other.Guard), appendNew(x.Values, other.Values...)
	x.messages, x.named = appendNew(x.messages, other.messages...), appendNew(x.named, other.named...)
}

// InWords leaves out the facts that quote an expression.
func (x Explanation) InWords() Explanation {
	x.Facts = slices.DeleteFunc(slices.Clone(x.Facts), func(fact string) bool {
		return slices.Contains(x.named, fact) || slices.Contains(x.Values, fact)
	})
	return x
}

// Explain says why a condition has the value that it was found to have. It
// evaluates only parts that the condition itself did, so it starts no command.
func (e *Env) Explain(source string, was bool) Explanation {
	if names.IsUnnamed(source) {
		return e.explainNamed(source, was)
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return Explanation{Facts: []string{fmt.Sprintf("%s is %t", source, was)}}
	}
	return e.explain(tree.Node, was)
}

func (e *Env) explain(node ast.Node, was bool) Explanation {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		if e.isNamed(n.Value) {
			return e.explainNamed(n.Value, was)
		}
	case *ast.MemberNode:
		if name := dottedName(n); name != "" && e.isNamed(name) {
			return e.explainNamed(name, was)
		}
	case *ast.UnaryNode:
		if test, ok := n.Node.(*ast.BinaryNode); isNot(n) && (!ok || !isComparison(test)) {
			return e.explain(n.Node, !was)
		}
	case *ast.BinaryNode:
		switch n.Operator {
		case "and", "&&":
			return e.explainPair(n, was, !was)
		case "or", "||":
			return e.explainPair(n, was, was)
		}
	case *ast.ConditionalNode:
		if isFallback(n) {
			break
		}
		if held, _ := e.Holds(n.Cond.String()); held {
			return e.explainBranch(n.Cond, true, n.Exp1, was)
		}
		return e.explainBranch(n.Cond, false, n.Exp2, was)
	}
	return e.explainLeaf(node, was)
}

func (e *Env) explainNamed(name string, was bool) Explanation {
	key, definition, _ := e.find(name)
	inModule := e.within.InModule()
	defer e.enter(definition.Form().Scope)()
	source := definition.Expr.Text
	if chosen, _ := e.choose(definition.Form().Cases); source == "" {
		source = expressionOf(chosen)
	}
	if _, isVar := names.VarOf(source); isVar || source == "" {
		if names.IsUnnamed(name) {
			return Explanation{}
		}
		return valueOf(name, was)
	}
	explanation := e.Explain(source, was)
	if len(explanation.Facts) == 0 && !names.IsUnnamed(name) {
		return valueOf(name, was)
	}
	// A message is a text of the flow's scope, wherever it was written.
	e.within = nil
	// A guard with a message speaks for those inside it.
	if definition.IsGuard && !was && (explanation.Guard == "" || definition.Message.Text != "") {
		explanation.Guard = names.Spoken(key)
	}
	if message := definition.Message.Text; message != "" && !was {
		if rendered, err := e.Text(message); err == nil {
			explanation.Facts = []string{strings.TrimSpace(rendered)}
			explanation.messages, explanation.named = slices.Clone(explanation.Facts), nil
			return explanation
		}
	}
	// A fact gets one name: the innermost that the flow itself has written.
	if inModule || name == names.Super || names.IsUnnamed(name) {
		return explanation
	}
	for i, fact := range explanation.Facts {
		if !slices.Contains(explanation.messages, fact) && !slices.Contains(explanation.named, fact) {
			explanation.Facts[i] = name + ": " + fact
			explanation.named = append(explanation.named, explanation.Facts[i])
		}
	}
	return explanation
}

// valueOf explains a name that has no expression behind it.
func valueOf(name string, was bool) Explanation {
	fact := fmt.Sprintf("%s is %t", name, was)
	return Explanation{Facts: []string{fact}, Values: []string{fact}}
}

// expressionOf is a case's expression, also where that is written as one
// placeholder, as a module's param is. For any other case it is "".
func expressionOf(one flow.Case) string {
	template, _ := one.Value.Data.(string)
	if parts, _ := placeholder.Split(template); len(parts) == 1 && parts[0].IsExpr {
		return strings.TrimSpace(parts[0].Text)
	}
	return one.Expr.Text
}

// explainPair explains `and` and `or`, where one side may have decided alone.
func (e *Env) explainPair(pair *ast.BinaryNode, was, oneDecides bool) Explanation {
	if !oneDecides {
		explanation := e.explain(pair.Left, was)
		explanation.Add(e.explain(pair.Right, was))
		return explanation
	}
	if left, _ := e.Holds(pair.Left.String()); left == was {
		return e.explain(pair.Left, was)
	}
	return e.explain(pair.Right, was)
}

func (e *Env) explainBranch(test ast.Node, held bool, branch ast.Node, was bool) Explanation {
	if _, isLiteral := branch.(*ast.BoolNode); isLiteral {
		return e.explain(test, held)
	}
	return e.explain(branch, was)
}

func (e *Env) explainLeaf(node ast.Node, was bool) Explanation {
	const mostBytes = 200
	source := node.String()
	notes := e.collectNotes(func() { _, _ = e.Value(source) })
	fact := fmt.Sprintf("%s is %t", text.Line(source, mostBytes), was)
	var values []string
	for _, operand := range operands(node) {
		if value, err := e.Value(operand.String()); err == nil {
			values = append(values, text.Line(operand.String(), mostBytes)+" is "+show(operand, value))
		}
	}
	if culprits := e.culprits(node, was); culprits != "" {
		values = append(values, "because of "+culprits)
	}
	if len(values) > 0 {
		fact += ": " + strings.Join(values, ", ")
	}
	return Explanation{Facts: []string{fact}, Values: []string{fact}, Notes: notes}
}

// operands are the parts of a test whose values a reader cannot see in it.
func operands(node ast.Node) []ast.Node {
	switch n := node.(type) {
	case *ast.UnaryNode:
		return operands(n.Node)
	case *ast.BinaryNode:
		if isComparison(n) {
			return append(worthShowing(n.Left), worthShowing(n.Right)...)
		}
	}
	return nil
}

func worthShowing(node ast.Node) []ast.Node {
	switch n := node.(type) {
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.NilNode:
		return nil
	case *ast.ArrayNode:
		if !slices.ContainsFunc(n.Nodes, func(item ast.Node) bool { return worthShowing(item) != nil }) {
			return nil
		}
	case *ast.BuiltinNode:
		if n.Name == "len" {
			return []ast.Node{n.Arguments[0]}
		}
	}
	return []ast.Node{node}
}

// culprits names the items that decided an all, any or none.
func (e *Env) culprits(node ast.Node, was bool) string {
	loop, ok := node.(*ast.BuiltinNode)
	if !ok || len(loop.Arguments) != 2 {
		return ""
	}
	test := loop.Arguments[1].String()
	switch {
	case loop.Name == "all" && !was:
		test = "not (" + test + ")"
	case loop.Name == "none" && !was, loop.Name == "any" && was:
	default:
		return ""
	}
	// find stops where the loop itself did; filter would go on to later items.
	culprit, err := e.Value(fmt.Sprintf("find(%s, %s)", loop.Arguments[0], test))
	if err != nil {
		return ""
	}
	return show(node, culprit)
}

// show keeps a file's text out of refusals, which go into the journal.
func show(operand ast.Node, value any) string {
	if record, ok := value.(interface{ Describe() string }); ok {
		return record.Describe()
	}
	switch value := dynamic.Plain(value).(type) {
	case string:
		if strings.Contains(value, "\n") || value != "" && strings.HasSuffix(operand.String(), "event.text") {
			return "a text of " + text.Count(len([]rune(value)), "character")
		}
	case []any:
		if len(value) > 0 {
			return fmt.Sprintf("%s (%s)", dynamic.Brief(value), text.Count(len(value), "item"))
		}
	}
	return dynamic.Brief(value)
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
