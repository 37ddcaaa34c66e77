// Package exprcheck type-checks expressions, tells what they read and call,
// and words their mistakes in the terms of the flow language.
package exprcheck

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/checker"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

const maxBytes = 16 << 10

// calleeMark keeps functions apart from values while expr checks types, so that
// a function added in a later release cannot clash with a flow's own names.
const calleeMark = "·"

// Checker checks expressions that may call a set of functions.
type Checker struct {
	config    *conf.Config
	functions map[string][]reflect.Type
}

// New makes a Checker. Each function has pointers to function types, one for
// each way to call it.
func New(functions map[string][]any) *Checker {
	c := &Checker{config: conf.New(nil), functions: map[string][]reflect.Type{}}
	for _, name := range []string{"now", "$env"} {
		c.config.Disabled[name] = true
		delete(c.config.Builtins, name)
	}
	for name, signatures := range functions {
		for _, signature := range signatures {
			c.functions[name] = append(c.functions[name], reflect.TypeOf(signature).Elem())
		}
		// Arguments are judged afterwards, when the types of their items are at hand.
		c.config.Functions[calleeMark+name] = &builtin.Function{Name: name, Validate: func(args []reflect.Type) (reflect.Type, error) {
			return c.result(name, args), nil
		}}
		if c.config.Builtins[name] != nil {
			// The parser would take the name for expr's own function.
			c.config.Functions[name] = c.config.Functions[calleeMark+name]
		}
	}
	return c
}

// Reserved reports whether a name is a word or a function of expr itself.
func (c *Checker) Reserved(name string) bool {
	switch name {
	case "not", "in", "or", "and", "matches", "contains", "startsWith", "endsWith", "let", "if", "else", "true", "false", "nil", "now":
		return true
	}
	return c.config.Builtins[name] != nil
}

// Expr is a parsed expression.
type Expr struct {
	// Reads are the outside names that it uses.
	Reads []Read
	// Calls are its calls of the Checker's functions.
	Calls []Call
	// Comparisons are its tests of a field against a literal string.
	Comparisons []Comparison

	source string
	tree   *parser.Tree
	// nodes are in the order of checking: parts before the whole.
	nodes   []ast.Node
	callees []*ast.IdentifierNode
}

// Read is a name with the fields taken from it, as in params.list.
type Read struct {
	Path   []string
	Offset int
}

// Call is one call of a function.
type Call struct {
	Name   string
	Offset int
	Args   []Literal
	// Full is set when no argument was left out.
	Full bool
}

// Literal is a string in an expression, if Known, or else something computed.
type Literal struct {
	Known  bool
	Text   string
	Offset int
	// Path is set where it is a name with fields, and nothing more.
	Path []string
}

// Problem is a mistake in an expression. Offsets count bytes.
type Problem struct {
	Offset  int
	Message string
	Hint    string
	// Word is an unknown name, and Choices are those that would be known.
	Word    string
	Choices []string
	// IsName is set when Word is not a field or a function.
	IsName bool
}

// Parse reads an expression.
func (c *Checker) Parse(source string) (*Expr, *Problem) {
	e := &Expr{source: source}
	if strings.TrimSpace(source) == "" {
		return nil, &Problem{Message: "the expression is empty"}
	}
	if len(source) > maxBytes {
		return nil, &Problem{Message: "the expression is longer than the limit of 16 kB", Hint: "give its parts names under let"}
	}
	var err error
	if e.tree, err = parser.ParseWithConfig(source, c.config); err != nil {
		return nil, e.syntaxProblem(err)
	}
	ast.Walk(&e.tree.Node, &collector{e, map[ast.Node]bool{}})
	c.survey(e)
	return e, nil
}

// collector lists each node once. The parser shares the middle of `a < b < c`
// and the left of `a ?: b` between two parents.
type collector struct {
	*Expr
	seen map[ast.Node]bool
}

func (c *collector) Visit(node *ast.Node) {
	// The checker wants a bool before ?:, while the type is that of ??.
	if n, ok := (*node).(*ast.ConditionalNode); ok && n.Cond.Location() == n.Exp1.Location() {
		ast.Patch(node, &ast.BinaryNode{Operator: "??", Left: n.Cond, Right: n.Exp2})
	}
	if !c.seen[*node] {
		c.seen[*node], c.nodes = true, append(c.nodes, *node)
	}
}

// survey fills in what an expression reads and calls.
func (c *Checker) survey(e *Expr) {
	// Walking backwards meets a whole before its parts. A local name cannot
	// hide an outside one: the checker refuses that.
	skip := map[ast.Node]bool{}
	for _, node := range slices.Backward(e.nodes) {
		switch node := node.(type) {
		case *ast.CallNode:
			if callee, ok := node.Callee.(*ast.IdentifierNode); ok && c.functions[callee.Value] != nil {
				skip[callee], e.callees = true, append(e.callees, callee)
				e.Calls = append(e.Calls, c.call(e, callee, node.Arguments))
			}
		case *ast.MemberNode, *ast.IdentifierNode:
			if root, path := pathOf(node); root != nil && !skip[root] {
				skip[root] = true
				e.Reads = append(e.Reads, Read{Path: path, Offset: e.offset(root)})
			}
		}
	}
	slices.Reverse(e.Reads)
	slices.Reverse(e.Calls)
}

func (c *Checker) call(e *Expr, callee *ast.IdentifierNode, args []ast.Node) Call {
	call := Call{Name: callee.Value, Offset: e.offset(callee), Full: len(args) > 0}
	for _, signature := range c.functions[call.Name] {
		call.Full = call.Full && len(args) >= signature.NumIn()
	}
	for _, arg := range args {
		call.Args = append(call.Args, e.literal(arg))
	}
	return call
}

func (e *Expr) literal(node ast.Node) Literal {
	if literal, ok := node.(*ast.StringNode); ok {
		return Literal{Known: true, Text: literal.Value, Offset: e.offset(node)}
	}
	if root, path := pathOf(node); root != nil {
		return Literal{Path: path}
	}
	return Literal{}
}

// pathOf follows a chain of fields down to the name that it starts from.
func pathOf(node ast.Node) (*ast.IdentifierNode, []string) {
	switch node := node.(type) {
	case *ast.IdentifierNode:
		return node, []string{node.Value}
	case *ast.MemberNode:
		if field, ok := node.Property.(*ast.StringNode); ok {
			root, path := pathOf(node.Node)
			return root, append(path, field.Value)
		}
	}
	return nil, nil
}

func (e *Expr) offset(node ast.Node) int { return e.byteAt(node.Location().From) }

func (e *Expr) byteAt(runes int) int {
	for offset := range e.source {
		if runes--; runes < 0 {
			return offset
		}
	}
	return len(e.source)
}

// Check gives the type of an expression whose names are the fields of scope,
// a Record. It can be called once for each Expr.
func (c *Checker) Check(e *Expr, scope Type) (result Type, problems []*Problem) {
	defer func() {
		// The checker panics on a few ill-typed expressions instead of reporting them.
		if recover() != nil {
			result, problems = Type{}, []*Problem{{Message: "the types in this expression do not fit together"}}
		}
	}()
	c.config.Env = scope.nature
	for _, callee := range e.callees {
		callee.Value = calleeMark + callee.Value
	}
	_, err := checker.Check(e.tree, c.config)
	for _, callee := range e.callees {
		callee.Value = strings.TrimPrefix(callee.Value, calleeMark)
	}
	// The checker keeps only its first error, so ours are found on the typed tree.
	problems = c.inspect(e, scope)
	if placed, ok := errors.AsType[*file.Error](err); ok && len(problems) == 0 {
		problems = append(problems, e.typeProblem(placed))
	}
	if len(problems) > 0 {
		return Type{}, problems
	}
	e.Comparisons = e.comparisons()
	return typeOf(e.tree.Node), nil
}

func typeOf(node ast.Node) Type { return Type{*node.Nature()} }
