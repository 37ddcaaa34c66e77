package flow

import (
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/yamltree"
)

// unit is one flow while it is read and checked.
type unit struct {
	*loading
	*typing
	flow *Flow
	// tree is the merged flow, and chain the files that it came from.
	tree  *yamltree.Node
	chain []*sourceFile
	// children are the flows that states run, by state. One that could not be
	// read is nil.
	children map[string]*unit
	// height counts this flow and those nested below it.
	height int
	// ends are the outcomes that the flow can reach.
	ends []string
	// misread holds the states, and "" for the flow's own level, whose part of
	// the graph has a slip. What they seem to lack is no news.
	misread map[string]bool
	// reading is the state being read, or "".
	reading string
	// words counts each word of the chain's files, once that is needed.
	words map[string]int

	// modules are the uses of modules at any depth, and using names those being read now.
	modules []*module
	using   []string
	// lists are the named lists of actions by key, and inlining those being
	// written out now. inlined counts the actions that they have given.
	lists    map[string]*actionList
	inlining []string
	inlined  int
	// replaced counts the definitions that live on as super.
	replaced int
}

// build reads a flow and those nested in it. It returns nil for one that is
// too broken to check anything against.
func (l *loading) build(file *sourceFile) *unit {
	l.units[file.name] = nil
	before := l.unblamed()
	tree, chain := l.merged(file, nil)
	if tree == nil {
		return nil
	}
	if tree.Get("states") == nil && tree.Get("steps") != nil {
		tree.Errorf("this file is a scenario, not a flow").Hintf("play it with `flowgate simulate`")
		return nil
	}
	u := &unit{loading: l, tree: tree, chain: chain, children: map[string]*unit{}, height: 1, misread: map[string]bool{}}
	u.flow = &Flow{Name: file.name, Pos: file.tree.Pos, states: map[string]func() *State{}}
	l.nesting = append(l.nesting, file.name)
	u.readFlow()
	l.nesting = l.nesting[:len(l.nesting)-1]
	l.units[file.name] = u
	l.checkConfigured(u.flow, tree.Get("params"))
	u.checkGraph()
	u.flow.Notes = u.fallbackNotes()
	if own := l.unblamed() - before; own > 0 {
		l.blamed += own
		u.addSuspects()
	}
	return u
}

func (l *loading) unblamed() int { return l.report.Errors() + len(l.lostOverrides) - l.blamed }

func (u *unit) readFlow() {
	flow, tree := u.flow, u.tree
	u.fields(tree, "a flow", "version", "name", "description", "progress", "extends", "params", "vars", "artifacts", "let", "guards",
		"use", "actions", "overrides", "include", "rules", "events", "on", "always", "allow", "deny", "confirm", "initial", "states", "invariants")
	if name := tree.Get("name"); name.Text() != "" && name.Scalar != flow.Name {
		u.report.Warnf(name.Pos, "the flow is named %q after its file, not %q", flow.Name, name.Scalar).Hintf("write name: %s, or rename the file", flow.Name)
	} else if name.IsScalar() {
		checkName(name, "a flow", "-.")
	}
	flow.Description = strings.TrimSpace(tree.Get("description").Text())
	states := u.declareStates()
	flow.Params = readDeclarations(tree.Get("params"), "a param")
	flow.Vars = readDeclarations(tree.Get("vars"), "a var", string(Set))
	u.readEvents()
	u.beginTyping()
	u.readUses(tree, nil, u.chain)
	u.readNames(tree, nil, func(name string) string { return name })
	u.checkDefaults()
	u.checkNames()

	flow.Artifacts = u.globs(tree.Get("artifacts"), site{key: "artifacts", filesOnly: true})
	flow.Progress = u.text(tree.Get("progress"), site{key: "progress", noCommands: true})
	flow.Level = u.readLevel(tree, nil)
	for _, entry := range states {
		u.reading = entry.Name()
		u.readState(flow.State(entry.Name()), entry.Value)
	}
	u.reading = ""
	if initial := tree.Get("initial"); initial != nil {
		flow.Initial = u.stateName(initial)
	} else if len(states) > 0 {
		tree.Key("states").Errorf("the flow does not say where it begins").Hintf("add initial: %s", states[0].Name())
	}
	u.readInvariants()
	u.readRules()
	u.checkRemaining()
	u.track()
	u.trackRules()
	for _, call := range u.calls {
		if u.Library.hidesFunction(call.Name) {
			u.checkHidden(call.Name+"()", call.source.at(call.Offset))
		}
	}
}

// slipIf notes a slip in the graph, at the level being read.
func (u *unit) slipIf(slipped bool) {
	if slipped {
		u.misread[u.reading] = true
	}
}

// fields checks the keys of a map that is part of the graph.
func (u *unit) fields(node *yamltree.Node, what string, known ...string) bool {
	before := u.report.Errors()
	isMap := node.Fields(what, known...)
	u.slipIf(!isMap || u.report.Errors() > before)
	return isMap
}

// declareStates comes before all else, which may name a state or read the vars
// of a nested flow.
func (u *unit) declareStates() []yamltree.Entry {
	node := u.tree.Get("states")
	states := node.Map()
	if len(states) == 0 && (node == nil || node.Is(yamltree.Map)) {
		u.tree.Errorf("the flow has no states").Hintf("add `initial: work` and `states: { work: { instructions: ... } }`, or start from another flow with `extends`")
	}
	for _, entry := range states {
		checkName(entry.Key, "a state", "-")
		state := &State{Name: entry.Name(), Pos: entry.Key.Pos}
		u.flow.stateNames = append(u.flow.stateNames, state.Name)
		u.flow.states[state.Name] = ready(state)
		if nested := entry.Value.Get("flow"); nested != nil {
			child := u.nested(nested)
			state.Flow, u.children[state.Name] = nested.Scalar, child
			if child != nil {
				u.height = max(u.height, child.height+1)
			}
		}
	}
	return states
}

func (u *unit) readEvents() {
	u.flow.Events = map[string]Event{}
	for _, entry := range u.tree.Get("events").Map() {
		if !checkFiredName(entry.Key) {
			continue
		}
		node := entry.Value
		node.Fields("an event", "description", "by", "phrases", "assent", "data")
		by := node.Get("by").OneOf("sender", "human", "agent", "main")
		event := Event{
			Description: strings.TrimSpace(node.Get("description").Text()),
			Human:       by == "human",
			MainOnly:    by == "main",
			Assent:      node.Get("assent").Bool(),
			Data:        readDeclarations(node.Get("data"), "a field"),
		}
		phrases := node.Get("phrases")
		for _, phrase := range phrases.List() {
			if strings.TrimFunc(phrase.Text(), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }) == "" && phrase.IsScalar() {
				phrase.Errorf("a phrase needs a word")
			}
			event.Phrases = append(event.Phrases, phrase.Scalar)
		}
		byAgent := node.Get("by") == nil || by == "agent" || by == "main"
		if event.Assent && byAgent {
			node.Key("assent").Errorf("only a person's event can be given by assent").Hintf("add by: human")
		}
		if phrases != nil && byAgent {
			node.Key("phrases").Errorf("only a person's event has phrases").Hintf("add by: human")
		} else if phrases == nil && event.Human {
			event.Phrases = []string{entry.Name()}
		}
		u.flow.Events[entry.Name()] = event
	}
}

// beginTyping sets up what expressions can see.
func (u *unit) beginTyping() {
	var children []*Flow
	for _, name := range u.flow.stateNames {
		if child, nests := u.children[name]; child != nil {
			children = append(children, child.flow)
		} else if nests {
			children = append(children, nil)
		}
	}
	u.typing = newTyping(u.flow, children, u.Library, u.expressionChecker(), u.report)
	u.hasRules = u.tree.Get("rules") != nil
	u.lists = map[string]*actionList{}
}

func (u *unit) readInvariants() {
	for _, node := range u.tree.Get("invariants").List() {
		if !node.Fields("an invariant", "reach", "only_via") {
			continue
		}
		if node.Get("reach") == nil || node.Get("only_via") == nil {
			node.Errorf("an invariant needs both reach and only_via").Hintf("as in { reach: done, only_via: review }")
			continue
		}
		invariant := Invariant{Pos: node.Pos, Reach: u.stateName(node.Get("reach")), OnlyVia: u.stateName(node.Get("only_via"))}
		if invariant.Reach == "" || invariant.OnlyVia == "" {
			continue
		}
		if invariant.Reach == invariant.OnlyVia {
			node.Errorf("the invariant says nothing: reach and only_via are the same state")
		}
		u.flow.Invariants = append(u.flow.Invariants, invariant)
	}
}

// texts reads a list of texts. It is nil only when the key is absent.
func (u *unit) texts(node *yamltree.Node, at site) []Text {
	if node == nil {
		return nil
	}
	texts := []Text{}
	for _, item := range node.List() {
		if item.IsScalar() && strings.TrimSpace(item.Scalar) == "" {
			item.Errorf("an empty entry matches nothing").Hintf("remove it; an empty list is []")
		}
		if strings.Contains(item.Scalar, "\u00a0") {
			u.report.Warnf(item.Pos, "this entry holds a no-break space, which a plain one does not match").Hintf("type it again with a plain space")
		}
		texts = append(texts, u.template(item, at))
	}
	return texts
}

func (u *unit) globs(node *yamltree.Node, at site) []Text {
	for _, item := range node.List() {
		checkGlob(item, "list what to keep out under deny, which wins over allow", "paths are relative to the project's root, and those outside it are exempt")
	}
	return u.texts(node, at)
}

// checkGlob takes the hints for a glob that is negated and for one that leaves the project.
func checkGlob(item *yamltree.Node, ifNegated, ifOutside string) {
	switch pattern := item.Scalar; {
	case strings.HasPrefix(pattern, "!"):
		item.Errorf("a glob cannot be negated").Hint = ifNegated
	case strings.HasPrefix(pattern, "/"), strings.HasPrefix(pattern, "../"), strings.HasPrefix(pattern, "~/"):
		item.Errorf("the glob %q can match nothing", pattern).Hint = ifOutside
	case !strings.Contains(pattern, "{{") && glob.CheckLimit(pattern) != nil:
		item.Errorf("%v", glob.CheckLimit(pattern)).Hintf("use * in place of some")
	case !strings.Contains(pattern, "{{") && !glob.Valid(pattern):
		item.Errorf("the glob %q is not well formed", pattern).Hintf(`close each [ and {, or escape it with \`)
	}
}

func textOf(node *yamltree.Node) Text {
	if node == nil {
		return Text{}
	}
	return Text{Text: node.Scalar, Pos: node.Pos}
}

// literal reads a value that shapes the graph, and so cannot be computed.
func literal(node *yamltree.Node) string {
	word := node.Text()
	switch {
	case strings.Contains(word, "{{"):
		node.Errorf("this value cannot hold a placeholder").Hintf("give each case a state, and route with always: [{ if: ..., to: ... }]")
		return ""
	case word == "" && node.IsScalar():
		node.Expected("a name")
	}
	return word
}

func (u *unit) stateName(node *yamltree.Node) string {
	name := literal(node)
	if u.flow.states[name] != nil {
		return name
	}
	// The place to mend is the removal, not the base that still needs the state.
	for _, file := range u.chain {
		if node.Pos.File == u.label(file.address) {
			break
		}
		if states := file.tree.Get("states"); states.Get(name).Is(yamltree.Null) {
			states.Key(name).Errorf("the state %q is removed, but %s still names it", name, node.Pos).
				Hintf("keep the state, or replace the transition that leads to it; one that an invariant names must stay")
			return ""
		}
	}
	if name != "" && len(u.flow.stateNames) > 0 {
		u.noSuchState(node.Pos, name)
	}
	return ""
}

// isName reports whether a text is letters, digits and "_", with the extra
// characters anywhere but at its start.
func isName(name, extra string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && (i == 0 || !strings.ContainsRune(extra, r)) {
			return false
		}
	}
	return name != ""
}

func checkName(node *yamltree.Node, what, extra string) bool {
	if isName(node.Scalar, extra) {
		return true
	}
	problem := node.Errorf("%q cannot name %s", node.Scalar, what)
	if strings.HasSuffix(node.Scalar, "+") {
		problem.Hintf("`key+` appends to a list only in a flow with `extends`")
	} else {
		problem.Hintf("use letters, digits and any of _%s", extra)
	}
	return false
}

// checkIdentifier checks a name that expressions will use.
func checkIdentifier(key *yamltree.Node) bool {
	name := key.Scalar
	if isName(name, "") && !unicode.IsDigit([]rune(name)[0]) {
		return true
	}
	problem := key.Errorf("expressions cannot use the name %q", name)
	if isName(name, "-") && strings.Contains(name, "-") {
		problem.Hintf("they read - as a subtraction: write %s", strings.ReplaceAll(name, "-", "_"))
	} else {
		problem.Hintf("use letters, digits and _, and start with a letter")
	}
	return false
}

func checkFiredName(key *yamltree.Node) bool {
	for _, prefix := range []string{HookPrefix, FlowPrefix, RunPrefix} {
		if strings.HasPrefix(key.Scalar, prefix) {
			key.Errorf("event names that start with %q are flowgate's own", prefix).Hintf("give a fired event another name; hook.* and flow.* events need no declaration")
			return false
		}
	}
	return checkName(key, "an event", "-.")
}
