package eval

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// budgeter has an expression count the text that it builds, and look at the size
// of a value before it walks through all of it. expr counts lists, but little of text.
type budgeter struct{}

const countText = "·text"

func (budgeter) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.BinaryNode:
		switch {
		case n.Operator == "+":
			ast.Patch(node, call(countText, n))
		case n.Operator != "==" && n.Operator != "!=" && n.Operator != "in":
		case !isLiteral(n.Left) && !isLiteral(n.Right):
			// A comparison ends with the smaller of the two.
			n.Left = call(mustBeSmall, n.Left)
		}
	case *ast.BuiltinNode:
		switch {
		case slices.Contains([]string{"join", "replace", "upper", "lower", "repeat", "split", "splitAfter", "string", "toJSON", "toBase64", "fromBase64"}, n.Name):
			ast.Patch(node, call(countText, n))
		case slices.Contains([]string{"min", "max", "mean", "median"}, n.Name):
			for i, argument := range n.Arguments {
				n.Arguments[i] = call(mustBeSmall, argument)
			}
		}
	}
}

func isLiteral(node ast.Node) bool {
	switch node.(type) {
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.NilNode:
		return true
	}
	return false
}

// countText adds a value that has just been built to the outermost expression's account.
func (c *Compiler) countText(args ...any) (any, error) {
	switch value := args[0].(type) {
	case string:
		c.built += len(value) / bytesPerItem
	case []string:
		c.built += len(value)
	}
	if c.built > maxBuilt {
		return nil, tooLarge()
	}
	return args[0], nil
}
