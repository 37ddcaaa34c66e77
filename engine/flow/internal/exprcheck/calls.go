package exprcheck

import (
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/checker/nature"
)

// result is the type that a call gives: that of the signature it fits, or of
// the first, so that a wrong argument does not hide a wrong field.
func (c *Checker) result(function string, goTypes []reflect.Type) reflect.Type {
	args := make([]Type, len(goTypes))
	for i, goType := range goTypes {
		args[i] = Type{nature.FromType(goType)}
	}
	signatures := c.functions[function]
	if len(signatures) == 0 {
		return nil
	}
	return signatures[max(slices.IndexFunc(signatures, accepts(args)), 0)].Out(0)
}

func accepts(args []Type) func(signature reflect.Type) bool {
	return func(signature reflect.Type) bool {
		fixed := signature.NumIn()
		if signature.IsVariadic() {
			fixed--
		}
		if len(args) < fixed || len(args) > fixed && !signature.IsVariadic() {
			return false
		}
		for i, arg := range args {
			parameter := signature.In(min(i, signature.NumIn()-1))
			if i >= fixed {
				parameter = parameter.Elem()
			}
			if !arg.fits(parameter) {
				return false
			}
		}
		return true
	}
}

func (c *Checker) callProblem(e *Expr, call *ast.CallNode) *Problem {
	callee, named := call.Callee.(*ast.IdentifierNode)
	if !named || c.functions[callee.Value] == nil {
		return nil
	}
	args, given := make([]Type, len(call.Arguments)), make([]string, len(call.Arguments))
	for i, arg := range call.Arguments {
		args[i] = typeOf(arg)
		given[i] = args[i].word()
	}
	if slices.ContainsFunc(c.functions[callee.Value], accepts(args)) {
		return nil
	}
	var forms []string
	for _, signature := range c.functions[callee.Value] {
		if form := callee.Value + "(" + parameters(signature) + ")"; !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return &Problem{
		Offset:  e.offset(callee),
		Message: "cannot call " + callee.Value + "(" + strings.Join(given, ", ") + ")",
		Hint:    "it takes " + strings.Join(forms, " or "),
	}
}

func parameters(signature reflect.Type) string {
	words := make([]string, signature.NumIn())
	for i := range words {
		words[i] = Type{nature.FromType(signature.In(i))}.word()
		if signature.IsVariadic() && i == len(words)-1 {
			words[i] = Type{nature.FromType(signature.In(i).Elem())}.word() + "..."
		}
	}
	return strings.Join(words, ", ")
}

// word names a type in a signature.
func (t Type) word() string {
	kind := string(t.Kind())
	word := kind[strings.IndexByte(kind, ' ')+1:]
	if t.Kind() == List {
		if item := t.Item().Kind(); item != Unknown && item != String && item != Nil {
			word += " of " + t.Item().word() + "s"
		}
	}
	return word
}

// Comparison is a test of whether a field equals a literal string.
type Comparison struct {
	// Name is the field as written.
	Name string
	// Holder is the struct that has the field, if it is one's.
	Holder  reflect.Type
	Field   string
	Literal Literal
}

func (e *Expr) comparisons() []Comparison {
	var found []Comparison
	add := func(side, other ast.Node) {
		member, isMember := side.(*ast.MemberNode)
		if literal := e.literal(other); isMember && literal.Known {
			comparison := Comparison{Name: member.String(), Field: e.literal(member.Property).Text, Literal: literal}
			if holder := member.Node.Nature(); holder.Kind == reflect.Struct {
				comparison.Holder = holder.Type
			}
			found = append(found, comparison)
		}
	}
	for _, node := range e.nodes {
		binary, ok := node.(*ast.BinaryNode)
		if !ok {
			continue
		}
		if binary.Operator == "==" || binary.Operator == "!=" {
			add(binary.Left, binary.Right)
			add(binary.Right, binary.Left)
		} else if list, ok := binary.Right.(*ast.ArrayNode); ok && binary.Operator == "in" {
			for _, item := range list.Nodes {
				add(binary.Left, item)
			}
		}
	}
	return found
}
