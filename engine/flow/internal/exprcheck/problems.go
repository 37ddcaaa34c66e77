package exprcheck

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/file"

	"github.com/flowgate/flowgate/internal/text"
)

// inspect finds unknown names and fields, and calls with wrong arguments.
func (c *Checker) inspect(e *Expr, scope Type) []*Problem {
	local, called := map[string]bool{}, map[ast.Node]bool{}
	for _, node := range e.nodes {
		switch node := node.(type) {
		case *ast.VariableDeclaratorNode:
			local[node.Name] = true
		case *ast.CallNode:
			called[node.Callee] = true
		}
	}
	var problems []*Problem
	for _, node := range e.nodes {
		var problem *Problem
		switch node := node.(type) {
		case *ast.IdentifierNode:
			if !local[node.Value] {
				problem = c.nameProblem(node.Value, called[node], scope)
			}
			if problem != nil {
				problem.Offset = e.offset(node)
			}
		case *ast.MemberNode:
			if !called[node] {
				problem = e.fieldProblem(node)
			}
		case *ast.CallNode:
			problem = c.callProblem(e, node)
		}
		if problem != nil {
			problems = append(problems, problem)
		}
	}
	return problems
}

func (c *Checker) nameProblem(name string, called bool, scope Type) *Problem {
	_, known := scope.nature.Fields[name]
	switch {
	case name == "now":
		return &Problem{Message: "now() is not available", Hint: "a condition depends on evidence, never on the clock"}
	case called && c.functions[name] != nil:
		return nil
	case known && called:
		return &Problem{Message: name + " is a value, not a function", Hint: "drop the parentheses"}
	case known, called && c.Reserved(name):
		return nil
	case called:
		own := slices.Sorted(maps.Keys(c.functions))
		if nearest := text.Nearest(name, append(slices.Clone(own), builtin.Names...)); nearest != "" {
			own = []string{nearest}
		}
		return &Problem{Message: `unknown function "` + name + `"`, Word: name, Choices: own}
	case c.Reserved(name) || c.functions[name] != nil:
		return &Problem{Message: name + " is a function", Hint: "call it: " + name + "(…)"}
	}
	problem := &Problem{Message: `unknown name "` + name + `"`, Word: name, Choices: scope.Fields(), IsName: true}
	for _, holder := range problem.Choices {
		if (Type{scope.nature.Fields[holder]}).Has(name) {
			problem.Hint = `did you mean "` + holder + "." + name + `"?`
		}
	}
	if slices.Contains([]string{"null", "true", "false", "yes", "no"}, strings.ToLower(name)) {
		problem.Hint = "the literals are true, false and nil"
	}
	return problem
}

func (e *Expr) fieldProblem(node *ast.MemberNode) *Problem {
	field, named := node.Property.(*ast.StringNode)
	holder := typeOf(node.Node)
	free := holder.nature.Kind == reflect.Map && !holder.nature.Strict
	if !named || free || holder.Kind() == Unknown || holder.Kind() == Func || holder.Has(field.Value) {
		return nil
	}
	name := text.Clip(node.Node.String(), 60)
	problem := &Problem{Offset: e.offset(field), Message: name + ` has no field "` + field.Value + `"`, Word: field.Value, Choices: holder.Fields()}
	switch {
	case holder.Kind() != Map:
		problem.Hint = "it is " + string(holder.Kind())
		if field.Value == "length" || field.Value == "size" || field.Value == "count" {
			problem.Hint = "write len(" + name + ")"
		}
	case len(problem.Choices) == 0:
		problem.Hint = "none is declared"
	}
	return problem
}

func (e *Expr) syntaxProblem(err error) *Problem {
	problem := &Problem{Message: "invalid expression: " + text.Line(err.Error(), 200)}
	placed, ok := errors.AsType[*file.Error](err)
	if !ok {
		return problem
	}
	problem.Offset = e.byteAt(placed.From)
	problem.Message = "invalid expression: " + text.Line(placed.Message, 200)
	if strings.Contains(placed.Message, "escape") {
		problem.Hint = "in a string a backslash is written \\\\; between backticks it is plain"
	} else if strings.ContainsAny(placed.Message, "“”‘’") {
		problem.Hint = `type plain quotes: " or '`
	}
	if _, token, found := strings.Cut(placed.Message, "unexpected token "); found {
		if token == "EOF" {
			problem.Offset, problem.Message = len(e.source), "the expression ends too early"
			return problem
		}
		if _, quoted, found := strings.Cut(token, "("); found {
			token = strings.TrimSuffix(quoted, ")")
		}
		problem.Message = "unexpected " + text.Line(token, 60) + " in the expression"
		switch strings.ToLower(token) {
		case `"="`, `"is"`:
			problem.Hint = "compare with =="
		case `"and"`, `"or"`, `"not"`:
			problem.Hint = "and, or and not are written in lower case, with a value after each"
		}
	}
	return problem
}

func (e *Expr) typeProblem(err *file.Error) *Problem {
	problem := &Problem{Offset: e.byteAt(err.From), Message: text.Line(strings.ReplaceAll(err.Message, "[]interface {}", "list"), 200)}
	if !strings.HasPrefix(err.Message, "invalid operation") {
		return problem
	}
	for _, node := range e.nodes {
		if node.Location() != err.Location {
			continue
		}
		switch node := node.(type) {
		case *ast.UnaryNode:
			problem.Message = `"` + node.Operator + `" cannot take ` + string(typeOf(node.Node).Kind())
		case *ast.BinaryNode:
			operands := []Kind{typeOf(node.Left).Kind(), typeOf(node.Right).Kind()}
			problem.Message = `"` + node.Operator + `" cannot take ` + string(operands[0]) + " and " + string(operands[1])
			switch {
			case node.Operator == "contains" && operands[0] == List:
				problem.Hint = "for a list, write: item in list"
			case node.Operator == "+" && operands[0] == List:
				problem.Hint = "join lists with concat(a, b)"
			case slices.Contains(operands, String) && slices.Contains(operands, Int):
				problem.Hint = "convert one of them with int(…) or string(…)"
			}
		default:
			continue
		}
		break
	}
	return problem
}
