package flow

import (
	"reflect"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/placeholder"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// site is where in a flow an expression stands, which decides what it may use.
type site struct {
	// key names the place in messages.
	key string
	// event and data are those of the transition, if it is one of `on`.
	event string
	data  *eventData
	// noCommands is set where the expression is evaluated on ordinary events,
	// filesOnly where the other functions depend on its value.
	noCommands, filesOnly bool
	// known, unless nil, are the only params and vars that have a value yet.
	known map[string]bool
	scope names.Scope
}

// eventRead is a read of a field of `event` inside a definition.
type eventRead struct {
	// filled is set once the definition is used where the field may have a value.
	filled bool
	// empty has a warning for each use where it cannot.
	empty []Diagnostic
}

func expressionSource(node *yamltree.Node) source {
	if !node.IsScalar() {
		node.Expected("an expression")
		return source{missing: true}
	}
	return source{text: node.Scalar, node: node}
}

func (t *typing) condition(node *yamltree.Node, at site) Text {
	s := expressionSource(node)
	t.expectBool(s, t.check(s, at).Type)
	return textOf(node)
}

// template reads a text that may hold placeholders.
func (t *typing) template(node *yamltree.Node, at site) Text {
	if node.Text() != "" {
		t.placeholders(node, at)
	}
	return textOf(node)
}

// placeholders checks those in a value, and gives the value's type.
func (t *typing) placeholders(node *yamltree.Node, at site) exprcheck.Type {
	for _, item := range node.Items {
		t.placeholders(item, at)
	}
	for _, entry := range node.Entries {
		t.placeholders(entry.Value, at)
	}
	if !node.Is(yamltree.String) {
		return exprcheck.TypeOf(node.Data())
	}
	parts, err := placeholder.Split(node.Scalar)
	if unclosed, ok := err.(placeholder.UnclosedError); ok { //nolint:errorlint // Split does not wrap
		problem := node.ErrorAtf(unclosed.Offset, "%v", err)
		if problem.Hint = node.CutShort(); problem.Hint == "" {
			problem.Hintf(`close it and any quotes inside it; for two literal braces write {{ "{{" }}`)
		}
		return exprcheck.Type{}
	}
	if comment := node.Comment(); strings.HasPrefix(comment, " #") && len(comment) > 2 && comment[2] != ' ' {
		t.problems.Warnf(node.PosAt(len(node.Scalar)), "the text ends here, and the rest of the line is a comment").Hint = node.CutShort()
	}
	result := String.checked()
	for _, part := range parts {
		if !part.IsExpr {
			continue
		}
		if inner := t.check(source{text: part.Text, node: node, start: part.Offset}, at); len(parts) == 1 {
			result = inner.Type
		}
	}
	return result
}

func isLonePlaceholder(text string) bool {
	parts, err := placeholder.Split(text)
	return err == nil && len(parts) == 1 && parts[0].IsExpr
}

func hasPlaceholder(node *yamltree.Node) bool {
	return strings.Contains(node.Scalar, "{{") || slices.ContainsFunc(node.Items, hasPlaceholder) ||
		slices.ContainsFunc(node.Entries, func(entry yamltree.Entry) bool { return hasPlaceholder(entry.Value) })
}

// checkSite reports what an expression may not use where it stands.
func (t *typing) checkSite(e *exprcheck.Expr, s source, needs []need, at site) {
	for _, n := range needs {
		through := ""
		if n.via != "" {
			through = " (through " + n.via + ")"
		}
		switch {
		case n.origin != Pos{}:
			t.noteEventRead(n, s, at)
		case n.function == nil:
			if at.known != nil && !at.known[n.name] && t.isDeclared(n.name) {
				t.problems.Errorf(s.at(n.offset), "%s has no value yet%s", n.name, through).Hintf("a param's default sees the params above it, and a var's sees the params")
			}
		case at.filesOnly && n.function.Needs != NeedsFiles:
			t.problems.Errorf(s.at(n.offset), "%s() cannot be called in %s%s", n.name, at.key, through).Hintf("its result depends on which files are artifacts")
		case at.noCommands && (n.function.Needs == NeedsCommand || n.function.Needs == NeedsTests):
			t.problems.Errorf(s.at(n.offset), "%s() cannot be called in %s%s", n.name, at.key, through).
				Hintf("it would run on every event: call it in a transition under `on`, and keep what you need in a var")
		}
	}
	for _, read := range e.Reads {
		if len(read.Path) > 1 && read.Path[0] == "event" && at.event != "" && t.event.Has(read.Path[1]) {
			if has := fieldsOf(at.event); !slices.Contains(has, read.Path[1]) && read.Path[1] != "data" {
				t.problems.Warnf(s.at(read.Offset), "event.%s is always empty on %s", read.Path[1], at.event).Hintf("this event has: %s", strings.Join(has, ", "))
			}
		}
	}
	for _, comparison := range e.Comparisons {
		word := comparison.Literal.Text
		if values := t.valuesOf(comparison, at); len(values) > 0 && word != "" && !slices.Contains(values, word) {
			t.problems.Warnf(s.at(comparison.Literal.Offset), "%s is never %q", comparison.Name, word).Suggest(word, values)
		}
	}
}

// noteEventRead notes whether a field that is read through a name can be filled
// at a site. One name often serves several events, so only a read that is
// filled nowhere is a slip.
func (t *typing) noteEventRead(n need, s source, at site) {
	if len(t.resolving) > 0 || t.unreached {
		return
	}
	if t.eventReads[n.origin] == nil {
		t.eventReads[n.origin] = &eventRead{}
	}
	read, field, has := t.eventReads[n.origin], strings.TrimPrefix(n.name, "event."), fieldsOf(at.event)
	if at.event == "" || field == "data" || !t.event.Has(field) || slices.Contains(has, field) {
		read.filled = true
		return
	}
	read.empty = append(read.empty, Diagnostic{
		Pos: s.at(n.offset), Message: n.name + " is always empty on " + at.event + " (through " + n.via + ")", Hint: "this event has: " + strings.Join(has, ", "),
	})
}

func (t *typing) warnEventReads() {
	for _, read := range t.eventReads {
		for _, warning := range read.empty {
			if !read.filled {
				t.problems.Warnf(warning.Pos, "%s", warning.Message).Hint = warning.Hint
			}
		}
	}
}

// isDeclared reports whether "params.x" or "vars.x" is one of the flow's. A
// module's var, whose name has a dot, may not be listed among them yet.
func (t *typing) isDeclared(name string) bool {
	holder, field, _ := strings.Cut(name, ".")
	among := t.subject.Vars
	if holder == "params" {
		among = t.subject.Params
	}
	return strings.Contains(field, ".") || slices.ContainsFunc(among, func(d Declaration) bool { return d.Name == field })
}

// fieldsOf lists the fields of `event` that an event can fill.
func fieldsOf(event string) []string {
	switch event {
	case SessionStart, SessionEnd, Compact:
		return []string{"name", "source", "agent"}
	case Prompt, PlanAccepted:
		return []string{"name", "text"}
	case BeforeTool:
		return []string{"name", "tool", "kind", "writes", "reads", "input", "text", "command", "agent"}
	case AfterTool:
		return []string{"name", "tool", "kind", "writes", "reads", "input", "text", "command", "agent", "failed"}
	case Stop, SubagentStop:
		return []string{"name", "agent", "text"}
	case SubagentStart:
		return []string{"name", "agent"}
	}
	return []string{"name", "data", "agent"}
}

// declaration finds the one that a name such as "params.x" refers to.
func (t *typing) declaration(name string, at site) *Declaration {
	holder, field := name[:max(strings.LastIndex(name, "."), 0)], name[strings.LastIndex(name, ".")+1:]
	var among []Declaration
	switch _, found, d := t.definitionOf(at.scope, strings.Split(name, ".")); {
	case d != nil && found == name:
		return d.declared
	case holder == "params":
		among = t.subject.Params
	case holder == "vars":
		among = t.subject.Vars
	case holder == "event.data" && at.data != t.anyData && !strings.HasPrefix(at.event, FlowPrefix):
		among = at.data.fields
	}
	if i := slices.IndexFunc(among, func(d Declaration) bool { return d.Name == field }); i >= 0 {
		return &among[i]
	}
	return nil
}

// valuesOf lists all that the field of a comparison can hold, where that is known.
// A library's struct tells it in a tag, as in `values:"pass partial fail"`.
func (t *typing) valuesOf(comparison exprcheck.Comparison, at site) []string {
	switch {
	case comparison.Holder == reflect.TypeFor[world.TestResult]() && comparison.Field == "status":
		return []string{world.TestsPassed, world.TestsFailed, world.TestsBroken, world.TestsEmpty, world.TestsNoRunner, world.TestsTimeout}
	case comparison.Holder != nil:
		for field := range comparison.Holder.Fields() {
			if field.Tag.Get("expr") == comparison.Field {
				return strings.Fields(field.Tag.Get("values"))
			}
		}
	case comparison.Name == "event.kind":
		return []string{"read", "write", "shell", "agent", "other"}
	case comparison.Name == "run.state" && !at.scope.InModule():
		return t.subject.stateNames
	}
	if d := t.declaration(comparison.Name, at); d != nil && d.Type == String {
		return dynamic.Texts(d.Values)
	}
	return nil
}

func (t *typing) noSuchState(pos Pos, name string) {
	problem := t.problems.Errorf(pos, "no state named %q", name)
	if isModuleFile(pos.File) {
		problem.Message += " in the flow " + t.subject.Name
	}
	if !t.problems.Crowded() {
		problem.Suggest(name, t.subject.stateNames)
	}
}

// track fills in the flow's Tracking from the calls that it makes.
func (t *typing) track() {
	flow, tracking := t.subject, &t.subject.Tracking
	everyState := false
	for _, call := range t.calls {
		switch call.function.Needs {
		case NeedsBaseline, NeedsAuthors:
			fromStart := &tracking.Start
			if call.function.Needs == NeedsAuthors {
				fromStart = &tracking.Authors
			}
			state := exprcheck.Literal{Known: true}
			if call.Full {
				state = call.Args[len(call.Args)-1]
			}
			switch {
			case !state.Known:
				*fromStart, everyState = true, true
			case state.Text == "":
				*fromStart = true
			case flow.states[state.Text] == nil:
				t.noSuchState(call.argumentPos(len(call.Args)-1), state.Text)
			default:
				tracking.States = append(tracking.States, state.Text)
			}
		case NeedsWork:
			tracking.Authors = true
		case NeedsLines:
			tracking.Authors, tracking.Lines = true, true
		case NeedsReads:
			tracking.Reads = true
		case NeedsRan:
			tracking.Start, tracking.Ran = true, true
		case NeedsWriteTime:
			if len(call.Args) > 0 && call.Args[0].Known {
				tracking.Written = append(tracking.Written, call.Args[0].Text)
			} else {
				tracking.AnyWritten = true
			}
		}
	}
	if everyState {
		tracking.States = flow.stateNames
	}
	tracking.States = slices.Compact(slices.Sorted(slices.Values(tracking.States)))
	tracking.Written = slices.Compact(slices.Sorted(slices.Values(tracking.Written)))
}
