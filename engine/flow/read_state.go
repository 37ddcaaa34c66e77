package flow

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow/internal/exprcheck"
	"github.com/flowgate/flowgate/engine/internal/names"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/yamltree"
)

func (u *unit) readState(state *State, node *yamltree.Node) {
	if !u.fields(node, "a state", "instructions", "remind", "quiet", "allow", "deny", "confirm", "stop", "enter", "on", "always", "flow", "flow_if", "each", "with", "final") {
		return
	}
	state.Instructions = u.text(node.Get("instructions"), site{key: "instructions", noCommands: true})
	state.Remind = u.text(node.Get("remind"), site{key: "remind", noCommands: true})
	state.Quiet = node.Get("quiet").Bool()
	if stop := node.Get("stop"); isByCase(stop) || strings.Contains(stop.Text(), "{{") {
		rule := &Declaration{Name: "stop", Type: String, Values: []any{StopAllow, StopBlock, StopGoOn}}
		state.Stop = u.textIn(stop, slot{site: site{key: "stop", noCommands: true}, declared: rule}).Text
	} else if literal(stop) != "" {
		state.Stop = stop.OneOf("stop rule", StopAllow, StopBlock, StopGoOn)
	}
	if final := node.Get("final"); final != nil {
		if literal(final) != "" {
			state.Final = final.OneOf("outcome", outcomes()...)
		}
		u.slipIf(state.Final == "")
		for _, key := range []string{"on", "always", "flow"} {
			if idle := node.Key(key); idle != nil {
				idle.Errorf("a final state ends its flow, so its %q would never apply", key).Hintf("remove one of final and %s", key)
			}
		}
	}
	state.Enter = u.readActions(node.Get("enter"), site{})
	state.FlowIf = u.condition(node.Get("flow_if"), site{})
	if key := node.Key("flow_if"); key != nil && node.Get("flow") == nil {
		key.Errorf("flow_if says when to start a nested flow, and this state has none").Hintf("add flow: NAME")
	}
	state.Each = u.readEach(node)
	state.With = u.readWith(state, node)
	state.Level = u.readLevel(node, state)
}

func (u *unit) readEach(state *yamltree.Node) Text {
	node := state.Get("each")
	if node == nil {
		return Text{}
	}
	if state.Get("flow") == nil {
		state.Key("each").Errorf("each runs a nested flow for every item, and this state has none").Hintf("add flow: NAME")
	}
	s := expressionSource(node)
	if kind := u.check(s, site{key: "each", noCommands: true}).Kind(); kind != exprcheck.List && kind != exprcheck.Unknown {
		u.report.Errorf(s.at(0), "each must be a list, and this is %s", kind).Hintf("to run the flow once, remove each")
	}
	return textOf(node)
}

func (u *unit) readWith(state *State, node *yamltree.Node) []Binding {
	with := node.Get("with")
	child, nests := u.children[state.Name]
	if with != nil && !nests {
		node.Key("with").Errorf("with gives params to a nested flow, and this state has none").Hintf("add flow: NAME")
	}
	var bindings []Binding
	for _, entry := range with.Map() {
		var param *Declaration
		if child != nil {
			if isCurrent(entry.Key.Pos) && child.predates(entry.Name()) {
				continue
			}
			param = declared(child.flow.Params, entry.Key, "the flow "+state.Flow+" has no param")
			u.warnCommandsIn(entry.Value, child.tree.Get("params").Get(entry.Name()))
		}
		bindings = append(bindings, Binding{entry.Name(), u.value(entry.Value, param, site{})})
	}
	if child == nil {
		return bindings
	}
	for _, param := range child.unsetParams() {
		if with.Get(param) == nil {
			node.Get("flow").Errorf("the flow %s needs the param %q", state.Flow, param).Hintf("add with: { %s: ... }", param)
		}
	}
	return bindings
}

// predates reports whether a flow lacks a param because it is the person's copy
// of a built-in, or a frozen one. A newer built-in runs it without that param.
func (u *unit) predates(param string) bool {
	return u.tree.Get("params").Key(param) == nil && slices.ContainsFunc(u.chain, func(file *sourceFile) bool { return !file.isCurrent() })
}

// readLevel reads the part that a state and a flow share. For a flow, state is nil.
func (u *unit) readLevel(node *yamltree.Node, state *State) Level {
	level := Level{
		Always:  u.readTransitions(node.Get("always"), site{key: "always", noCommands: true}),
		Allow:   u.readPolicy(node.Get("allow")),
		Deny:    u.readPolicy(node.Get("deny"), "read", "add"),
		Confirm: u.readPolicy(node.Get("confirm"), "read", "add", "once"),
	}
	on := node.Get("on")
	u.slipIf(on != nil && !on.Is(yamltree.Map))
	for _, entry := range on.Map() {
		at := site{event: entry.Name()}
		if !u.checkEventName(entry.Key, state) {
			at, u.misread[u.reading] = site{data: &eventData{}}, true
		} else if at.data = u.dataOf(at.event); at.data == nil {
			at.data = u.childVars(state)
		}
		level.On = append(level.On, Handler{Event: entry.Name(), Transitions: u.readTransitions(entry.Value, at)})
	}
	return level
}

// childVars is the data of a flow.* event at a level.
func (u *unit) childVars(state *State) *eventData {
	if state == nil {
		return unionOf(nil, u.nestedFlows)
	}
	if child := u.children[state.Name]; child != nil {
		return unionOf(nil, []*Flow{child.flow})
	}
	return &eventData{}
}

func (u *unit) checkEventName(key *yamltree.Node, state *State) bool {
	name := key.Scalar
	_, isDeclared := u.flow.Events[name]
	switch {
	case isDeclared, slices.Contains(hookEvents(), name):
		return true
	case strings.HasPrefix(name, HookPrefix):
		key.Errorf("unknown event %q", name).Suggest(name, hookEvents())
		return false
	case strings.HasPrefix(name, FlowPrefix):
		return u.checkFlowEvent(key, state)
	case !checkFiredName(key):
		return false
	}
	// Any name can be fired, so a slip here would wait for ever in silence.
	asHook := HookPrefix + name[strings.LastIndex(name, ".")+1:]
	if slices.Contains(hookEvents(), asHook) {
		u.report.Warnf(key.Pos, "no hook raises %q: it comes only from `flowgate fire`", name).Hintf("did you mean %q? If not, declare it under events", asHook)
	}
	return true
}

func (u *unit) checkFlowEvent(key *yamltree.Node, state *State) bool {
	nests := len(u.children) > 0
	if state != nil {
		_, nests = u.children[state.Name]
	}
	switch ends := []string{FlowPrefix + Pass, FlowPrefix + Partial, FlowPrefix + Fail}; {
	case !slices.Contains(ends, key.Scalar):
		key.Errorf("unknown event %q", key.Scalar).Suggest(key.Scalar, ends)
	case !nests && state != nil:
		key.Errorf("%s is the end of a nested flow, and this state runs none", key.Scalar).Hintf("add flow: NAME, or remove the transition")
	default:
		return true
	}
	return false
}

func (u *unit) readTransitions(node *yamltree.Node, at site) []Transition {
	var transitions []Transition
	for _, item := range node.List() {
		if !u.fields(item, "a transition", "label", "if", "require", "do", "to", "forward") {
			continue
		}
		transition := Transition{Pos: item.Pos, Label: readLabel(item.Get("label")), If: u.condition(item.Get("if"), at)}
		u.slipIf(item.Get("if") != nil && transition.If.Text == "")
		if key := item.Key("require"); key != nil && (at.key == "always" || strings.HasPrefix(at.event, FlowPrefix)) {
			u.misread[u.reading] = true
			key.Errorf("require refuses an event, and %s cannot be refused", at.key+at.event).Hintf("use if, with another transition for when it does not hold")
		}
		for _, condition := range item.Get("require").List() {
			transition.Require = append(transition.Require, u.condition(condition, at))
		}
		transition.Do = u.readActions(item.Get("do"), site{event: at.event, data: at.data})
		if to := item.Get("to"); to != nil {
			transition.To = u.stateName(to)
			u.slipIf(transition.To == "")
		}
		switch transition.Forward = item.Get("forward").Bool(); {
		case !transition.Forward:
		case at.key == "always":
			item.Key("forward").Errorf("forward raises the event again, and always has no event").Hintf("remove it, or move the transition under `on`")
		case item.Get("to") == nil:
			item.Key("forward").Errorf("forward raises the event again after a move, and this transition makes none").Hintf("add to: STATE")
		}
		transitions = append(transitions, transition)
	}
	return transitions
}

func readLabel(node *yamltree.Node) string {
	label := strings.Join(strings.Fields(node.Text()), " ")
	if strings.Contains(label, "{{") {
		node.Errorf("a label cannot hold a placeholder").Hintf("diagrams show it with no run at hand, so write plain words")
	}
	return label
}

func (u *unit) readPolicy(node *yamltree.Node, more ...string) Policy {
	if !node.Fields("a policy", append([]string{"write", "shell", "tools"}, more...)...) {
		return Policy{}
	}
	return Policy{
		Write: u.globs(node.Get("write"), site{}), Shell: u.shellEntries(node.Get("shell")), Tools: u.texts(node.Get("tools"), site{}),
		Once: u.shellEntries(node.Get("once")), Read: u.globs(node.Get("read"), site{}), Add: u.patterns(node.Get("add")),
	}
}

func (u *unit) shellEntries(node *yamltree.Node) []Text {
	for _, entry := range node.List() {
		if _, isOne := shell.Words(entry.Scalar); !isOne && strings.ContainsAny(entry.Scalar, "|;&") && !strings.Contains(entry.Scalar, "{{") {
			entry.Errorf("an entry names one command, so this one can match nothing").Hintf("list each command by itself: it is found inside pipes and lists too")
		}
	}
	return u.texts(node, site{})
}

func (u *unit) patterns(node *yamltree.Node) []Text {
	for _, entry := range node.List() {
		_, err := regexp.Compile(entry.Scalar)
		switch {
		case hasPlaceholder(entry):
		case err != nil:
			entry.Errorf("%v", err).Hintf(`write \ before any of ( ) [ ] . * + ? that is meant as it is; there is no look-ahead or look-behind`)
		case strings.Contains(entry.Scalar, "\b"):
			entry.Errorf(`in double quotes \b is a backspace, not the edge of a word`).Hintf("put the pattern in single quotes")
		}
	}
	return u.texts(node, site{})
}

func (u *unit) readActions(node *yamltree.Node, at site) []ActionCall {
	var calls []ActionCall
	for _, item := range node.List() {
		if item.Is(yamltree.String) && isName(item.Scalar, ".-") {
			calls = append(calls, u.inline(item, at)...)
			continue
		}
		if !item.Is(yamltree.Map) || len(item.Entries) == 0 {
			item.Expected("an action, such as say: TEXT")
			continue
		}
		if len(item.Entries) > 1 {
			second := item.Entries[1]
			problem := second.Key.Errorf("each action is an item of its own, and %q is a second key in this one", second.Name())
			if problem.Hint = second.AfterComma(); problem.Hint == "" {
				problem.Hintf(`start another action with "- ", or indent the key if it belongs to %s`, item.Entries[0].Name())
			}
		}
		calls = append(calls, u.readAction(item.Entries[0], at))
	}
	return calls
}

func (u *unit) readAction(entry yamltree.Entry, at site) ActionCall {
	call, node := ActionCall{Name: entry.Name(), Pos: entry.Key.Pos}, entry.Value
	action := u.Library.Action(call.Name)
	if action == nil {
		var choices []string
		for _, known := range u.Library.Actions {
			choices = append(choices, known.Name)
		}
		entry.Key.Errorf("unknown action %q", call.Name).Suggest(call.Name, choices)
		return call
	}
	if u.Library.hidesAction(call.Name) {
		u.checkHidden(call.Name, call.Pos)
	}
	switch action.Shape {
	case TakesText, TakesShellLine:
		line := u.textIn(node, slot{site: at, isShellLine: action.Shape == TakesShellLine})
		call.Args = []Binding{{Value: Value{Data: line.Text, Pos: line.Pos}}}
	case TakesVars:
		for _, arg := range node.Map() {
			name, variable := arg.Name(), u.variable(arg.Key, at.scope)
			if variable != nil {
				name = variable.Name
			}
			if variable != nil && action.Yields && (call.Name == "add" || call.Name == "discard") {
				variable = itemsOf(variable, call.Name, arg.Key)
			}
			call.Args = append(call.Args, Binding{name, u.value(arg.Value, variable, at)})
		}
	case TakesFields:
		call.Args = u.readFields(action, entry, at)
	}
	return call
}

// variable finds the var that an action names. A module's are changed only by its own actions.
func (u *unit) variable(key *yamltree.Node, in names.Scope) *Declaration {
	if _, _, d := u.definitionOf(in, strings.Split(key.Scalar, ".")); d != nil && d.declared != nil && !isRoot(strings.Split(key.Scalar, ".")[0]) && strings.Contains(key.Scalar, ".") {
		key.Errorf("only its module can change %s", key.Scalar).Hintf("name one of the lists of actions that the module exports")
		return nil
	}
	if !in.InModule() {
		// A file of rules may have the key, in error, and yet has no vars.
		return declared(u.flow.Vars[:min(len(u.tree.Get("vars").Keys()), len(u.flow.Vars))], key, "the flow has no var")
	}
	if found, _, d := u.definitionOf(in, []string{"vars", key.Scalar}); d != nil {
		u.resolve(found)
		return d.declared
	}
	key.Errorf("the module has no var %q", key.Scalar).Suggest(key.Scalar, u.membersOf(in, "vars"))
	return nil
}

// itemsOf is what the items must suit that an action adds to a var or takes out
// of it. It is nil for a list, whose items may be anything.
func itemsOf(variable *Declaration, action string, key *yamltree.Node) *Declaration {
	if variable.Type == Set {
		return variable
	}
	if variable.Type != List && variable.Type != "" {
		key.Errorf("%s needs a set or a list, and %s is %s", action, variable.Name, variable.Type.checked().Kind()).Hintf("use set, or declare the var with type: set")
	}
	return nil
}

func (u *unit) readFields(action *Action, entry yamltree.Entry, at site) (args []Binding) {
	node := entry.Value
	for _, arg := range node.Map() {
		field := declared(action.Fields, arg.Key, action.Name+" has no key")
		if field != nil && field.Name == "path" && strings.HasPrefix(path.Clean(arg.Value.Scalar), "../") && !hasPlaceholder(arg.Value) {
			arg.Value.Warnf("%s will fail: this path is outside the project", action.Name).Hintf("give it relative to the project's root")
		}
		if field != nil && field.Type == String && strings.Contains(arg.Value.Scalar, "{{") {
			field = nil // any value has a text
		}
		args = append(args, Binding{arg.Name(), u.value(arg.Value, field, at)})
	}
	for _, field := range action.Fields {
		if field.Default.Data == nil && node.Is(yamltree.Map) && node.Get(field.Name) == nil {
			entry.Key.Errorf("%s needs the key %q", action.Name, field.Name).Hint = field.Description
		}
	}
	return args
}
