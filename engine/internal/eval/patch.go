package eval

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/flowgate/flowgate/engine/flow"
)

// The functions that patched expressions call. No flow can spell these names.
const (
	lookUp        = "·name"
	callLibrary   = "·call"
	matchPattern  = "·matches"
	countTurn     = "·turn"
	dropRepeats   = "·uniq"
	mustBeSmall   = "·small"
	mustBePresent = "·present"
	hasContent    = "·filled"
	areEqual      = "·equal"
)

// patcher makes named values lazy, counts the turns of loops, and keeps absent
// data from passing a test.
type patcher struct {
	library *flow.Library
	isNamed func(name string) bool
}

// Visit meets children before their parent, so a name is patched first and
// restored if it turns out to be a callee or a local variable. The parser
// shares the middle of `a < b < c` and the left of `a ?: b` between two parents,
// so a node may be met again after it was patched.
func (p patcher) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		if !slices.Contains([]string{"params", "vars", "event", "run"}, n.Value) && !strings.HasPrefix(n.Value, "·") {
			ast.Patch(node, call(lookUp, &ast.StringNode{Value: n.Value}))
		}
	case *ast.MemberNode:
		if name := dottedName(n); name != "" && p.isNamed(name) {
			ast.Patch(node, call(lookUp, &ast.StringNode{Value: name}))
		}
	case *ast.ConditionalNode:
		if isFallback(n) {
			n.Cond = call(hasContent, n.Cond)
		}
	case *ast.CallNode:
		name, isName := lookedUp(n.Callee)
		if isName {
			n.Callee = &ast.IdentifierNode{Value: name}
		}
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok && (isName || p.library.Function(callee.Value) != nil) {
			ast.Patch(node, call(callLibrary, append([]ast.Node{&ast.StringNode{Value: callee.Value}}, n.Arguments...)...))
		}
	case *ast.VariableDeclaratorNode:
		ast.Walk(&n.Expr, local(n.Name))
	case *ast.BuiltinNode:
		switch {
		case n.Name == "uniq" && len(n.Arguments) == 1:
			n.Arguments[0] = call(mustBeSmall, n.Arguments[0])
			ast.Patch(node, call(dropRepeats, n.Arguments...))
		case slices.Contains([]string{"toJSON", "string", "flatten"}, n.Name) && len(n.Arguments) == 1:
			n.Arguments[0] = call(mustBeSmall, n.Arguments[0])
		case n.Name == "none" && len(n.Arguments) == 2:
			negate(n.Arguments[1])
		}
	case *ast.PredicateNode:
		n.Node = call(countTurn, n.Node)
	case *ast.BinaryNode:
		switch n.Operator {
		case "!=":
			demandBoth(&n.Left, &n.Right)
		case "==":
			if mayBeAbsent(n.Left) && mayBeAbsent(n.Right) {
				ast.Patch(node, call(areEqual, n.Left, n.Right))
			}
		case "matches":
			ast.Patch(node, call(matchPattern, n.Left, n.Right))
		}
	case *ast.UnaryNode:
		if isNot(n) {
			negate(n.Node)
		}
	}
}

// local restores the uses of a name that expr's own `let` has bound.
type local string

func (l local) Visit(node *ast.Node) {
	if name, ok := lookedUp(*node); ok && name == string(l) {
		ast.Patch(node, &ast.IdentifierNode{Value: name})
	}
}

// dottedName is a.b for a field of a bare name, and otherwise "".
func dottedName(member *ast.MemberNode) string {
	holder, ok := lookedUp(member.Node)
	if root, isName := member.Node.(*ast.IdentifierNode); isName {
		holder, ok = root.Value, true
	}
	if field, isText := member.Property.(*ast.StringNode); ok && isText {
		return holder + "." + field.Value
	}
	return ""
}

// isFallback tells `a ?: b`, in which the parser gives a as the test and as its
// first branch. By now each of the two may have been patched by itself.
func isFallback(n *ast.ConditionalNode) bool { return n.Cond.Location() == n.Exp1.Location() }

func call(name string, args ...ast.Node) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: args}
}

// called gives the call in a node, if it is one of a name.
func called(node ast.Node, name string) (*ast.CallNode, bool) {
	call, ok := node.(*ast.CallNode)
	if !ok {
		return nil, false
	}
	callee, ok := call.Callee.(*ast.IdentifierNode)
	return call, ok && callee.Value == name
}

func lookedUp(node ast.Node) (string, bool) {
	call, ok := called(node, lookUp)
	if !ok {
		return "", false
	}
	return call.Arguments[0].(*ast.StringNode).Value, true
}

func isNil(node ast.Node) bool {
	_, ok := node.(*ast.NilNode)
	return ok
}

func isNot(node *ast.UnaryNode) bool { return node.Operator == "not" || node.Operator == "!" }

func isComparison(node *ast.BinaryNode) bool {
	switch node.Operator {
	case "==", "!=", "<", "<=", ">", ">=", "in", "contains", "matches", "startsWith", "endsWith":
		return true
	}
	return false
}
