package flow

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/diag"
	"github.com/flowgate/flowgate/engine/internal/yamltree"
	"github.com/flowgate/flowgate/internal/placeholder"
)

// typing is what the expressions of one flow can see, and what they were found
// to use.
type typing struct {
	subject     *Flow
	nestedFlows []*Flow
	library     *Library
	expressions *exprcheck.Checker
	problems    *diag.Report

	scope, params, vars, event exprcheck.Type
	// anyData is event.data where the event is not known.
	anyData     *eventData
	definitions map[string]*definition
	// resolving are the definitions being checked now, outermost first.
	resolving []string

	// used holds each name, "params.x", "vars.x" and "event.data.x" that is read.
	used  map[string]bool
	calls []callSite
}

// definition is a named value or a guard.
type definition struct {
	source  source
	isGuard bool
	result  *checked
}

// source is the text of an expression.
type source struct {
	text string
	// node is the scalar that holds it from the byte start on. Without a node,
	// the expression stands at pos.
	node  *yamltree.Node
	start int
	pos   Pos
	// missing is set when there is no expression, which has been reported.
	missing bool
}

func (s source) at(offset int) Pos {
	if s.node != nil {
		return s.node.PosAt(s.start + offset)
	}
	return Pos{File: s.pos.File, Line: s.pos.Line, Col: s.pos.Col + utf8.RuneCountInString(s.text[:offset])}
}

// checked is what is known of an expression.
type checked struct {
	exprcheck.Type
	// needs are the functions, params and vars that it depends on, directly or
	// through names.
	needs []need
}

type need struct {
	// function is nil for a read of a param or a var.
	function *Function
	name     string
	// offset and via are the place and the name through which it is reached.
	offset int
	via    string
}

type callSite struct {
	exprcheck.Call
	function *Function
	source   source
}

func newChecker(library *Library) *exprcheck.Checker {
	functions := make(map[string][]any, len(library.Functions))
	for _, function := range library.Functions {
		functions[function.Name] = library.Function(function.Name).Signatures
	}
	return exprcheck.New(functions)
}

// newTyping takes a nil among the nested flows for one that could not be read.
func newTyping(flow *Flow, nested []*Flow, library *Library, checker *exprcheck.Checker, report *diag.Report) *typing {
	t := &typing{
		subject: flow, nestedFlows: nested, library: library, expressions: checker, problems: report,
		params: recordOf(flow.Params), vars: recordOf(flow.Vars), event: exprcheck.RecordOf(EventValue{}),
		definitions: map[string]*definition{}, used: map[string]bool{},
	}
	var fields []Declaration
	for _, name := range slices.Sorted(maps.Keys(flow.Events)) {
		fields = append(fields, flow.Events[name].Data...)
	}
	t.anyData = unionOf(fields, nested)
	t.scope = exprcheck.Record(map[string]exprcheck.Type{
		"params": t.params, "vars": t.vars, "event": t.event, "run": exprcheck.RecordOf(RunValue{}),
	})
	return t
}

func recordOf(declarations []Declaration) exprcheck.Type {
	fields := make(map[string]exprcheck.Type, len(declarations))
	for _, d := range declarations {
		if other, twice := fields[d.Name]; twice && other.Kind() != d.Type.checked().Kind() {
			fields[d.Name] = exprcheck.Type{}
		} else {
			fields[d.Name] = d.Type.checked()
		}
	}
	return exprcheck.Record(fields)
}

// eventData is event.data in some transitions. The zero value has any field.
type eventData struct {
	exprcheck.Type
	fields []Declaration
}

func unionOf(fields []Declaration, flows []*Flow) *eventData {
	seen := map[*Flow]bool{}
	for _, flow := range flows {
		if flow == nil {
			return &eventData{}
		}
		if !seen[flow] {
			seen[flow], fields = true, slices.Concat(fields, flow.Vars)
		}
	}
	return &eventData{recordOf(fields), fields}
}

// dataOf is nil for the end of a nested flow, whose data depends on the state.
func (t *typing) dataOf(name string) *eventData {
	if strings.HasPrefix(name, FlowPrefix) {
		return nil
	}
	if event, isDeclared := t.subject.Events[name]; isDeclared || strings.HasPrefix(name, HookPrefix) {
		return unionOf(event.Data, nil)
	}
	return &eventData{Type: exprcheck.TypeOf(map[string]string{})}
}

// resolve checks a definition the first time that it is needed.
func (t *typing) resolve(name string) *checked {
	d := t.definitions[name]
	if d == nil {
		return nil
	}
	if d.result == nil {
		t.resolving = append(t.resolving, name)
		result := t.check(d.source, site{})
		t.resolving = t.resolving[:len(t.resolving)-1]
		if d.isGuard {
			t.expectBool(d.source, result.Type)
			result.Type = Bool.checked()
		}
		d.result = &result
		t.scope.Set(name, result.Type)
	}
	return d.result
}

func (t *typing) expectBool(s source, got exprcheck.Type) {
	kind := got.Kind()
	if kind == exprcheck.Bool || kind == exprcheck.Unknown {
		return
	}
	problem := t.problems.Errorf(s.at(0), "a condition must be true or false, and this is %s", kind)
	switch fields := got.Fields(); {
	case len(fields) > 0:
		problem.Hintf("test one of its fields: %s", strings.Join(fields, ", "))
	case kind == exprcheck.List:
		problem.Hintf("test its length, as in len(...) > 0")
	case kind == exprcheck.String:
		problem.Hintf(`compare it, as in ... != ""`)
	case kind == exprcheck.Int:
		problem.Hintf("compare it, as in ... > 0")
	}
}

// check type-checks one expression.
func (t *typing) check(s source, at site) checked {
	if s.missing {
		return checked{}
	}
	e, problem := t.expressions.Parse(s.text)
	if t.reportPlaceholder(s, problem != nil) {
		return checked{}
	}
	if problem != nil {
		if s.node != nil && problem.Hint == "" {
			problem.Hint = s.node.CutShort()
		}
		t.complain(s, problem)
		return checked{}
	}
	result := checked{needs: t.needsOf(e, s)}
	if at.data == nil {
		at.data = t.anyData
	}
	t.event.Set("data", at.data.Type)
	var problems []*exprcheck.Problem
	result.Type, problems = t.expressions.Check(e, t.scope)
	for _, problem := range problems {
		if problem.IsName && !t.problems.Crowded() {
			problem.Choices = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(problem.Choices, maps.Keys(t.definitions)))))
		}
		t.complain(s, problem)
	}
	t.checkSite(e, s, result.needs, at)
	return result
}

func (t *typing) complain(s source, problem *exprcheck.Problem) {
	d := t.problems.Errorf(s.at(problem.Offset), "%s", problem.Message)
	if d.Hint = problem.Hint; d.Hint == "" && !t.problems.Crowded() {
		d.Suggest(problem.Word, problem.Choices)
	}
}

// reportPlaceholder finds {{ }} in an expression. Inside a string it is taken
// for a slip only if it names something, since a file may hold such marks.
func (t *typing) reportPlaceholder(s source, unparsed bool) bool {
	parts, _ := placeholder.Split(s.text) // an unclosed one is no placeholder
	for _, part := range parts {
		if !part.IsExpr {
			continue
		}
		inner, _ := t.expressions.Parse(part.Text)
		if unparsed || inner != nil && slices.ContainsFunc(inner.Reads, func(read exprcheck.Read) bool {
			return t.definitions[read.Path[0]] != nil || len(read.Path) > 1 && t.scope.Has(read.Path[0])
		}) {
			problem := t.problems.Errorf(s.at(strings.LastIndex(s.text[:part.Offset], "{{")), "this is an expression already, so {{ }} does not belong in it")
			if problem.Hintf("write %s without the braces", part.Text); !unparsed {
				problem.Hintf(`take %s out of the string, and join texts with +`, part.Text)
			}
			return true
		}
	}
	return false
}

// needsOf checks the names that an expression uses, and notes what it depends on.
func (t *typing) needsOf(e *exprcheck.Expr, s source) []need {
	const mostLinks = 200
	var needs []need
	add := func(n need) {
		if !slices.ContainsFunc(needs, func(other need) bool { return other.name == n.name }) {
			needs = append(needs, n)
		}
	}
	for _, call := range e.Calls {
		function := t.library.Function(call.Name)
		add(need{function: function, name: call.Name, offset: call.Offset})
		t.calls = append(t.calls, callSite{call, function, s})
	}
	for _, read := range e.Reads {
		name, first := read.Path[0], slices.Index(t.resolving, read.Path[0])
		switch {
		case name == "params" || name == "vars":
			name = strings.Join(read.Path[:min(len(read.Path), 2)], ".")
			add(need{name: name, offset: read.Offset})
		case name == "event":
			name = strings.Join(read.Path[:min(len(read.Path), 3)], ".")
		case t.definitions[name] == nil:
		case first >= 0:
			t.problems.Errorf(s.at(read.Offset), "%s is defined by itself: %s", name, arrows(t.resolving[first:], name))
			t.scope.Set(name, exprcheck.Type{})
		case len(t.resolving) >= mostLinks:
			t.problems.Errorf(s.at(read.Offset), "names are defined by one another deeper than the limit of %d", mostLinks)
			t.scope.Set(name, exprcheck.Type{})
		default:
			for _, n := range t.resolve(name).needs {
				add(need{function: n.function, name: n.name, offset: read.Offset, via: name})
			}
		}
		t.used[name] = true
	}
	return needs
}

// CheckExpression type-checks an expression, of any type, against the names of
// one of the program's flows.
func (p *Program) CheckExpression(flowName, expression string) error {
	flow := p.Flow(flowName)
	if flow == nil {
		return fmt.Errorf("no flow named %q", flowName)
	}
	var nested []*Flow
	for _, name := range flow.stateNames {
		if child := flow.State(name).Flow; child != "" {
			nested = append(nested, p.Flow(child))
		}
	}
	var report diag.Report
	t := newTyping(flow, nested, p.Library, newChecker(p.Library), &report)
	for _, name := range flow.Names() {
		named, _ := flow.Named(name)
		t.definitions[name] = &definition{source: source{text: named.Expr.Text, pos: named.Expr.Pos}, isGuard: named.IsGuard}
	}
	t.check(source{text: expression, pos: diag.Start("expression")}, site{})
	return report.Err()
}
