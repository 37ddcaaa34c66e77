package eval

import (
	"fmt"
	"regexp"
	"time"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/dynamic"
)

// Compiler compiles each expression of a program once. It leaves out expr's type
// checker, which ran at load and would triple the cost, and its optimiser,
// which drops calls and with them their errors.
type Compiler struct {
	library  *flow.Library
	config   *conf.Config
	programs map[programKey]*vm.Program
	patterns map[string]*regexp.Regexp
	// running is the Env of the innermost program under way.
	running *Env
	// built counts the text that the outermost has made, in items of bytesPerItem.
	built int
}

// programKey has the scope, which decides whether a.b is a field or one name.
type programKey struct {
	flow, scope, source string
	watched             bool
}

// NewCompiler returns a Compiler for expressions that call a library.
func NewCompiler(library *flow.Library) *Compiler { return &Compiler{library: library} }

func (c *Compiler) setUp() {
	c.programs, c.patterns = map[programKey]*vm.Program{}, map[string]*regexp.Regexp{}
	c.config = &conf.Config{ShortCircuit: true, MaxNodes: conf.DefaultMaxNodes, Functions: map[string]*builtin.Function{}}
	c.define(lookUp, func(args ...any) (any, error) { return c.running.named(dynamic.Text(args[0])) })
	c.define(callLibrary, func(args ...any) (any, error) { return c.running.call(dynamic.Text(args[0]), args[1:]) })
	c.define(countTurn, func(args ...any) (any, error) { return c.running.countTurn(args[0]) })
	c.define(dropRepeats, distinct)
	c.define(mustBeSmall, small)
	c.define(countText, c.countText)
	c.define(mustBePresent, present)
	c.define(areEqual, equal)
	c.define(hasContent, filled)
	c.define(matchPattern, c.matches)
	c.define(readField, func(args ...any) (any, error) { return c.running.watch.field(args[0], args[1], args[2] == true), nil })
	c.define(pickItem, func(args ...any) (any, error) { return c.running.watch.seen(args[0], gap{key: args[1]}), nil })
	c.define(tolerate, func(args ...any) (any, error) { return c.running.watch.tolerate(args[0]), nil })
	c.define(endChain, chainEnd)
	for _, function := range c.library.Functions {
		if _, replaces := builtin.Index[function.Name]; replaces {
			// The parser would take the name for expr's own function.
			c.config.Functions[function.Name] = nil
		}
	}
}

func (c *Compiler) define(name string, function func(args ...any) (any, error)) {
	c.config.Functions[name] = &builtin.Function{Name: name, Func: func(args ...any) (any, error) {
		value, err := function(args...)
		if err != nil {
			return nil, ownError{err}
		}
		return value, nil
	}}
}

func (c *Compiler) program(env *Env, source string) (*vm.Program, error) {
	if c.config == nil {
		c.setUp()
	}
	key := programKey{env.flowName, env.within.Own(), source, env.watch != nil}
	if program := c.programs[key]; program != nil {
		return program, nil
	}
	tree, err := parser.ParseWithConfig(source, c.config)
	if err != nil {
		return nil, err
	}
	ast.Walk(&tree.Node, patcher{c.library, env.isNamed})
	if key.watched {
		ast.Walk(&tree.Node, watcher{})
	}
	ast.Walk(&tree.Node, budgeter{})
	c.programs[key], err = compiler.Compile(tree, c.config)
	return c.programs[key], err
}

// run evaluates a source in an Env. A named value starts another run inside it.
func (c *Compiler) run(env *Env, source string) (any, error) {
	program, err := c.program(env, source)
	if err != nil {
		return nil, err
	}
	machine, outer := &vm.VM{MemoryBudget: maxBuilt}, c.running
	if c.running = env; outer == nil {
		env.deadline, c.built = time.Time{}, 0
	}
	value, err := machine.Run(program, env.roots)
	c.running = outer
	return value, err
}

// matches stands in for expr's operator, which would compile every pattern of
// an expression, reached or not.
func (c *Compiler) matches(args ...any) (any, error) {
	if args[0] == nil {
		return nil, dynamic.ErrAbsent
	}
	subject, isText := args[0].(string)
	source, isPattern := args[1].(string)
	if !isText || !isPattern {
		return nil, fmt.Errorf("matches takes two texts, not %s and %s", dynamic.Brief(args[0]), dynamic.Brief(args[1]))
	}
	if c.patterns[source] == nil {
		pattern, err := regexp.Compile(source)
		if err != nil {
			return nil, err
		}
		c.patterns[source] = pattern
	}
	return c.patterns[source].MatchString(subject), nil
}
