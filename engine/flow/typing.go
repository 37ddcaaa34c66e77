package flow

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/placeholder"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// typing is what the expressions of one flow can see, and what they were found
// to use.
type typing struct {
	subject     *Flow
	nestedFlows []*Flow
	library     *Library
	expressions *exprcheck.Checker
	problems    *diag.Report

	params, vars, event, run exprcheck.Type
	// anyData is event.data where the event is not known.
	anyData *eventData
	// definitions are by key. members holds, for the part of a key before its last
	// dot, the parts after it.
	definitions map[string]*definition
	members     map[string][]string
	// unreadable holds the keys of the modules that could not be read.
	unreadable map[string]bool
	// resolving are the definitions being checked now, outermost first, and needs
	// is what the innermost has been found to need.
	resolving []string
	needs     []need
	// unworded are the guards that were checked, but for their messages.
	unworded []string
	// unreached is set while the parts of modules that the flow does not use are
	// checked. They ask nothing of its states and events, and are not kept.
	unreached bool
	// unnamed counts the values that were given a key. None is given one while
	// rereading is set.
	unnamed   int
	rereading bool

	// used holds each key, "params.x", "vars.x" and "event.data.x" that is read,
	// and readers each with a file that reads it.
	used    map[string]bool
	readers map[[2]string]bool
	calls   []callSite
	// eventReads holds the reads of a field of `event` inside definitions, by place.
	eventReads map[Pos]*eventRead
	// noted gathers what the expressions of the rule being read need.
	noted []need
	// hasRules lets expressions see `matched`, and readsMatched is set once one does.
	hasRules, readsMatched bool
}

// definition is anything that an expression can read by name.
type definition struct {
	isGuard bool
	// read checks it, and gives its type and what a run needs to know.
	read    func() (Named, exprcheck.Type)
	result  *checked
	message scoped
	// declared is set for a param or a var of a module, and given for a param.
	declared *Declaration
	given    scoped
}

// scoped is a part of a file, with the names that it sees.
type scoped struct {
	node  *yamltree.Node
	scope names.Scope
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
	// function is nil for a read of a param, a var or a field of `event`.
	function *Function
	name     string
	// offset and via are the place and the name through which it is reached.
	offset int
	via    string
	// origin is the place of a read of `event`. A module's is not followed far.
	origin   Pos
	inModule bool
}

type callSite struct {
	exprcheck.Call
	function *Function
	source   source
	// passed holds, by index, the arguments that are literal in a module's `with`.
	passed map[int]Pos
}

func (c callSite) argumentPos(index int) Pos {
	if pos, ok := c.passed[index]; ok {
		return pos
	}
	return c.source.at(c.Args[index].Offset)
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
		run:         exprcheck.RecordOf(RunValue{}),
		definitions: map[string]*definition{}, members: map[string][]string{}, unreadable: map[string]bool{},
		used: map[string]bool{}, readers: map[[2]string]bool{}, eventReads: map[Pos]*eventRead{},
	}
	var fields []Declaration
	for _, name := range slices.Sorted(maps.Keys(flow.Events)) {
		fields = append(fields, flow.Events[name].Data...)
	}
	t.anyData = unionOf(fields, nested)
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
			seen[flow], fields = true, slices.Concat(fields, flow.publicVars())
		}
	}
	return &eventData{recordOf(fields), fields}
}

// publicVars leaves out the vars that modules do not export.
func (f *Flow) publicVars() []Declaration {
	return slices.DeleteFunc(slices.Clone(f.Vars), func(d Declaration) bool {
		named, _ := f.Named(d.Name)
		return strings.Contains(d.Name, ".") && named.Expr.Text != names.ReadVar(d.Name)
	})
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
func (t *typing) resolve(key string) *checked {
	d := t.definitions[key]
	if d == nil {
		return nil
	}
	if d.result != nil {
		return d.result
	}
	outer, rereading := t.needs, t.rereading
	t.resolving, t.needs, t.rereading = append(t.resolving, key), nil, false
	named, valueType := d.read()
	d.result = &checked{valueType, t.needs}
	t.resolving, t.needs, t.rereading = t.resolving[:len(t.resolving)-1], outer, rereading
	if d.isGuard {
		d.result.Type, t.unworded = Bool.checked(), append(t.unworded, key)
	}
	if !t.unreached && (named.Expr.Text != "" || named.Form().Cases != nil) {
		named.IsGuard = d.isGuard
		t.subject.named.Set(key, named)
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
	if t.reportPlaceholder(s, at.scope, problem != nil) {
		return checked{}
	}
	if problem != nil {
		if s.node != nil && problem.Hint == "" {
			problem.Hint = s.node.CutShort()
		}
		t.complain(s, problem)
		return checked{}
	}
	result := checked{needs: t.needsOf(e, s, at.scope)}
	if len(t.resolving) > 0 {
		t.needs = addNeeds(t.needs, result.needs...)
	} else if t.hasRules {
		t.noted = addNeeds(t.noted, result.needs...)
	}
	if t.unreached {
		at.data = &eventData{}
	} else if at.data == nil {
		at.data = t.anyData
	}
	t.event.Set("data", at.data.Type)
	var problems []*exprcheck.Problem
	result.Type, problems = t.expressions.Check(e, t.visible(e, s, at.scope))
	for _, problem := range problems {
		if problem.IsName && !t.problems.Crowded() {
			t.suggestName(problem, at.scope)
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
func (t *typing) reportPlaceholder(s source, in names.Scope, unparsed bool) bool {
	parts, _ := placeholder.Split(s.text) // an unclosed one is no placeholder
	for _, part := range parts {
		if !part.IsExpr {
			continue
		}
		inner, _ := t.expressions.Parse(part.Text)
		if unparsed || inner != nil && slices.ContainsFunc(inner.Reads, func(read exprcheck.Read) bool {
			_, _, d := t.definitionOf(in, read.Path)
			return d != nil || len(read.Path) > 1 && isRoot(read.Path[0])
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

func addNeeds(needs []need, more ...need) []need {
	for _, n := range more {
		if !slices.ContainsFunc(needs, func(other need) bool { return other.name == n.name && other.origin == n.origin }) {
			needs = append(needs, n)
		}
	}
	return needs
}

// needsOf checks the names that an expression uses, and notes what it depends on.
func (t *typing) needsOf(e *exprcheck.Expr, s source, in names.Scope) []need {
	const mostLinks = 200
	var needs []need
	for _, call := range e.Calls {
		function := t.library.Function(call.Name)
		needs = addNeeds(needs, need{function: function, name: call.Name, offset: call.Offset})
		if !t.unreached {
			t.calls = append(t.calls, t.withPassedLiterals(callSite{Call: call, function: function, source: s}, in))
		}
	}
	for _, read := range e.Reads {
		key, name, d := t.definitionOf(in, read.Path)
		switch first := slices.Index(t.resolving, key); {
		case d == nil && (name == "params" || name == "vars") && !in.InModule():
			key = strings.Join(read.Path[:min(len(read.Path), 2)], ".")
			needs = addNeeds(needs, need{name: key, offset: read.Offset})
		case d == nil && name == "event":
			key = strings.Join(read.Path[:min(len(read.Path), 3)], ".")
			if len(read.Path) > 1 && len(t.resolving) > 0 && s.node != nil {
				needs = addNeeds(needs, need{name: "event." + read.Path[1], origin: s.at(read.Offset), inModule: in.InModule()})
			} else if len(read.Path) > 1 && t.hasRules {
				t.noted = append(t.noted, need{name: key})
			}
		case d == nil:
			continue
		case first >= 0:
			t.problems.Errorf(s.at(read.Offset), "%s is defined by itself: %s", name, arrows(written(t.resolving[first:]), written([]string{key})[0]))
		case len(t.resolving) >= mostLinks:
			t.problems.Errorf(s.at(read.Offset), "names are defined by one another deeper than the limit of %d", mostLinks)
		default:
			for _, n := range t.resolve(key).needs {
				if !n.inModule || n.via == "" {
					n.offset, n.via = read.Offset, name
					needs = addNeeds(needs, n)
				}
			}
		}
		t.noteModule(name, in)
		if t.used[key] = true; s.node != nil {
			t.readers[[2]string{key, s.node.Pos.File}] = true
		}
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
	// Checking fills in the flow's table of names, which in a program is complete.
	t := newTyping(&Flow{Params: flow.Params, Vars: flow.Vars, Events: flow.Events, stateNames: flow.stateNames}, nested, p.Library, newChecker(p.Library), &report)
	for _, key := range flow.Names() {
		named, _ := flow.Named(key)
		t.add(key, &definition{isGuard: named.IsGuard, read: func() (Named, exprcheck.Type) {
			// What is wrong inside a name was reported at load, or does not concern this flow.
			defer func(outer *diag.Report) { t.problems = outer }(t.problems)
			t.problems = &diag.Report{}
			return Named{}, t.check(source{text: named.Expr.Text, pos: named.Expr.Pos, missing: named.Expr.Text == ""}, site{scope: named.Form().Scope}).Type
		}})
	}
	t.check(source{text: expression, pos: diag.Start("expression")}, site{})
	return report.Err()
}
