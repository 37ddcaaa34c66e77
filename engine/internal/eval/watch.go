package eval

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm/runtime"

	"github.com/flowgate/flowgate/internal/dynamic"
)

// The functions that a watched expression calls.
const (
	readField = "·field"
	endChain  = "·chain"
	pickItem  = "·pick"
	tolerate  = "·tolerate"
)

// watch records what an expression looked for and did not find. An expression
// is watched only in a second run, once there is something to explain.
type watch struct {
	gaps []gap
	// readMissing is set once a list was read from a result whose `exists` is false.
	readMissing bool
}

// gap is a field that its holder lacks or, with no holder, a function's name.
type gap struct{ holder, key any }

// watched evaluates an expression again. It gets only the results of calls that
// were made before, so it reads no file and starts no command.
func (e *Env) watched(source string) *watch {
	again := *e
	again.watch, again.memo, again.notes, again.turns = &watch{}, map[string]remembered{}, nil, 0
	again.roots, again.unread = maps.Clone(e.roots), maps.Clone(e.unread)
	_, _ = again.Value(source)
	return again.watch
}

// absentError says which data an expression lacked. The notes tell why.
type absentError struct {
	what  string
	notes []string
}

func (e absentError) Error() string {
	return strings.Join(append([]string{e.what + " is absent (if it may be, use ?. and give a default with ??)"}, e.notes...), "\n  ")
}

// explainAbsence takes the last gap for the one that stopped the expression.
func (e *Env) explainAbsence(source string, notes []string) error {
	if e.watch != nil {
		return dynamic.ErrAbsent
	}
	what := "a value"
	if gaps := e.watched(source).gaps; len(gaps) > 0 {
		what = e.describe(gaps[len(gaps)-1])
	}
	return absentError{what, notes}
}

func (e *Env) describe(g gap) string {
	if g.holder == nil {
		return fmt.Sprintf("the result of %s()", g.key)
	}
	for _, call := range slices.Sorted(maps.Keys(e.calls)) {
		if path, found := pathTo(g.holder, reflect.ValueOf(e.calls[call].value)); found {
			return fmt.Sprintf("the field %s of %s", strings.TrimPrefix(path+step(g.key), "."), call)
		}
	}
	return "the field " + strings.TrimPrefix(step(g.key), ".")
}

func step(key any) string {
	if name, isText := key.(string); isText {
		return "." + name
	}
	return "[" + dynamic.Brief(key) + "]"
}

// pathTo finds the very map that holder is, inside a function's result.
func pathTo(holder any, in reflect.Value) (path string, found bool) {
	inside := func(key any, value reflect.Value) bool {
		if path, found = pathTo(holder, value); found {
			path = step(key) + path
		}
		return found
	}
	switch in.Kind() {
	case reflect.Interface:
		return pathTo(holder, in.Elem())
	case reflect.Map:
		if wanted := reflect.ValueOf(holder); wanted.Kind() == reflect.Map && wanted.UnsafePointer() == in.UnsafePointer() {
			return "", true
		}
		fallthrough
	case reflect.Slice:
		for key, value := range in.Seq2() {
			if inside(key.Interface(), value) {
				break
			}
		}
	case reflect.Struct:
		for field, value := range in.Fields() {
			if name := field.Tag.Get("expr"); name != "" && field.IsExported() && inside(name, value) {
				break
			}
		}
	}
	return path, found
}

// Items evaluates a list of things to do. A file that does not exist reads as one
// with no items, which must not look like work that is done.
func (e *Env) Items(source string) ([]any, error) {
	var value any
	var err error
	notes := e.collectNotes(func() { value, err = e.Value(source) })
	items, isList := dynamic.Plain(value).([]any)
	switch {
	case err != nil:
		return nil, err
	case value == nil:
		return nil, e.explainAbsence(source, notes)
	case !isList:
		return nil, errors.New(strings.Join(append([]string{"it is " + dynamic.Brief(value) + ", not a list"}, notes...), "\n  "))
	case e.watched(source).readMissing:
		return nil, errors.New(strings.Join(append([]string{"a file that it reads is missing (if it may be, ask exists() first)"}, notes...), "\n  "))
	}
	return items, nil
}

// watcher patches an expression a second time, so that it reports to a watch.
type watcher struct{}

func (watcher) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.MemberNode:
		if !n.Method {
			ast.Patch(node, call(readField, n.Node, n.Property, &ast.BoolNode{Value: n.Optional}))
		}
	case *ast.ChainNode:
		n.Node = call(endChain, n.Node)
	case *ast.BuiltinNode:
		if n.Name == "get" && len(n.Arguments) == 2 {
			ast.Patch(node, call(endChain, call(readField, n.Arguments[0], n.Arguments[1], &ast.BoolNode{Value: true})))
		} else if picksItem(n) {
			ast.Patch(node, call(pickItem, n, &ast.StringNode{Value: n.Name}))
		}
	case *ast.BinaryNode:
		if n.Operator == "??" || isNil(n.Right) {
			n.Left = call(tolerate, n.Left)
		}
	}
}

// skipped stands for the rest of a chain after `?.` has met an absent value.
type skipped struct{}

func (w *watch) field(holder, key any, optional bool) any {
	if _, isSkipped := holder.(skipped); isSkipped || optional && holder == nil {
		return skipped{}
	}
	var value any
	switch of := reflect.ValueOf(holder); of.Kind() {
	case reflect.Slice:
		// get() gives nothing past the end of a list, where an index is an error.
		if index, isIndex := key.(int); optional && isIndex && (index >= of.Len() || index < -of.Len()) {
			break
		}
		value = runtime.Fetch(holder, key)
	case reflect.Struct:
		value = runtime.Fetch(holder, key)
		if exists := of.FieldByName("Exists"); exists.Kind() == reflect.Bool && !exists.Bool() {
			w.readMissing = w.readMissing || reflect.ValueOf(value).Kind() == reflect.Slice
		}
	default:
		value = runtime.Fetch(holder, key)
	}
	return w.seen(value, gap{holder, key})
}

func (w *watch) seen(value any, from gap) any {
	if value == nil {
		w.gaps = append(w.gaps, from)
	}
	return value
}

// tolerate forgets the gap behind a value that the expression expects to be absent.
func (w *watch) tolerate(value any) any {
	if value == nil && len(w.gaps) > 0 {
		w.gaps = w.gaps[:len(w.gaps)-1]
	}
	return value
}

func chainEnd(args ...any) (any, error) {
	if _, isSkipped := args[0].(skipped); isSkipped {
		return nil, nil
	}
	return args[0], nil
}
