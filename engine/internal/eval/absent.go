package eval

import (
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm/runtime"

	"github.com/flowgate/flowgate/internal/dynamic"
)

// A comparison with absent data is false, which is safe until something turns
// it round. So where false would let a condition pass, the data is demanded.

// negate patches a test whose being false is what its parent looks for. It stops
// at a name: released flows name a comparison with an optional field, and negate that.
func negate(node ast.Node) {
	switch n := node.(type) {
	case *ast.BinaryNode:
		if isComparison(n) {
			demandBoth(&n.Left, &n.Right)
		} else if slices.Contains([]string{"and", "&&", "or", "||"}, n.Operator) {
			negate(n.Left)
			negate(n.Right)
		}
	case *ast.ConditionalNode:
		if !isFallback(n) {
			negate(n.Exp1)
			negate(n.Exp2)
		}
	case *ast.VariableDeclaratorNode:
		negate(n.Expr)
	case *ast.BuiltinNode:
		if (n.Name == "any" || n.Name == "all") && len(n.Arguments) == 2 {
			negate(n.Arguments[1])
		}
	case *ast.PredicateNode:
		negate(n.Node)
	case *ast.CallNode:
		switch callee, _ := n.Callee.(*ast.IdentifierNode); {
		case callee == nil:
		case callee.Value == countTurn:
			negate(n.Arguments[0])
		case callee.Value == areEqual, callee.Value == matchPattern:
			demandBoth(&n.Arguments[0], &n.Arguments[1])
		}
	}
}

// demandBoth leaves a comparison with nil alone, since that asks whether data is there.
func demandBoth(left, right *ast.Node) {
	if !isNil(*left) && !isNil(*right) {
		demand(left)
		demand(right)
	}
}

// demand also looks behind the functions and operators that would make a text
// such as "<nil>" of an absent value.
func demand(operand *ast.Node) {
	if mayBeAbsent(*operand) {
		*operand = call(mustBePresent, *operand)
		return
	}
	switch n := (*operand).(type) {
	case *ast.BuiltinNode:
		if n.Name != "type" && len(n.Arguments) > 0 {
			demand(&n.Arguments[0])
		}
	case *ast.BinaryNode:
		switch n.Operator {
		case "??":
			demand(&n.Right)
		case "+":
			demand(&n.Left)
			demand(&n.Right)
		}
	case *ast.ConditionalNode, *ast.VariableDeclaratorNode:
		*operand = call(mustBePresent, n)
	case *ast.CallNode:
		if _, ok := called(n, mustBeSmall); ok {
			demand(&n.Arguments[0])
		}
	}
}

func mayBeAbsent(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.MemberNode, *ast.ChainNode, *ast.PointerNode, *ast.IdentifierNode:
		return true
	case *ast.BuiltinNode:
		return picksItem(n) || slices.Contains([]string{"get", "sort", "fromJSON", "findIndex", "findLastIndex", "min", "max", "reduce"}, n.Name)
	}
	_, isName := called(node, lookUp)
	_, isFunction := called(node, callLibrary)
	return isName || isFunction
}

func picksItem(n *ast.BuiltinNode) bool {
	return slices.Contains([]string{"first", "last", "find", "findLast"}, n.Name)
}

func present(args ...any) (any, error) {
	if args[0] == nil {
		return nil, dynamic.ErrAbsent
	}
	return args[0], nil
}

// equal keeps two absent values from passing for the same one.
func equal(args ...any) (any, error) {
	if args[0] == nil && args[1] == nil {
		return nil, dynamic.ErrAbsent
	}
	if roomAfter(args[0], maxBuilt) < 0 {
		return nil, tooLarge()
	}
	return runtime.Equal(args[0], args[1]), nil
}
