package flow

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/yamltree"
)

// MatchedName is what a rule's expressions call the files that its `when` found.
const MatchedName = "matched"

func (u *unit) readRules() {
	for _, entry := range u.tree.Get("rules").Map() {
		checkName(entry.Key, "a rule", "-.")
		before := u.report.Errors()
		if entry.Value.Fields("a rule", "deny", "confirm", "generated", "before", "on", "when", "if", "require", "do", "message", "mode") {
			isMisspelled := u.report.Errors() > before
			rule := u.readRule(entry)
			if !isMisspelled {
				u.checkRule(&rule, entry)
			}
			u.flow.Rules = append(u.flow.Rules, rule)
		}
	}
}

func (u *unit) readRule(entry yamltree.Entry) Rule {
	node := entry.Value
	rule := Rule{Name: entry.Name(), Pos: entry.Key.Pos, Generated: node.Get("generated").Bool()}
	if mode := node.Get("mode"); mode.Is(yamltree.Bool) {
		mode.Errorf("a mode is enforce, warn or off, not %s", mode.Scalar).Hintf("to switch the rule off, write mode: off")
	} else {
		rule.Mode = Mode(mode.OneOf("mode", string(Enforce), string(Warn), string(Off)))
	}
	u.noted = nil
	rule.Deny = u.readPolicy(node.Get("deny"), "read", "add")
	rule.Confirm = u.readPolicy(node.Get("confirm"), "read", "add", "once")
	rule.Before = u.shellEntries(node.Get("before"))
	for _, item := range node.Get("when").List() {
		if !strings.HasPrefix(item.Scalar, "!") {
			checkGlob(item, "", "paths are relative to the project's root")
		}
	}
	rule.When = u.texts(node.Get("when"), site{})
	for _, event := range node.Get("on").List() {
		if u.checkRuleEvent(event) {
			rule.On = append(rule.On, event.Scalar)
		}
	}

	// One event has fields of its own, so reading another's is a slip.
	var at site
	if len(rule.On) == 1 && rule.Before == nil {
		at = site{event: rule.On[0], data: u.dataOf(rule.On[0])}
	}
	rule.If = u.condition(node.Get("if"), at)
	for _, condition := range node.Get("require").List() {
		rule.Require = append(rule.Require, u.condition(condition, at))
	}
	for _, n := range u.noted {
		rule.ReadsEvent = rule.ReadsEvent || strings.HasPrefix(n.name, "event.")
		rule.AsksAgent = rule.AsksAgent || n.function != nil && slices.Contains([]Need{NeedsReads, NeedsRan, NeedsWriteTime}, n.function.Needs)
	}
	rule.Do = u.readActions(node.Get("do"), at)
	rule.Message = u.text(node.Get("message"), at)
	return rule
}

func (u *unit) checkRuleEvent(event *yamltree.Node) bool {
	switch name := event.Text(); {
	case !event.IsScalar():
	case slices.Contains(hookEvents(), name):
		return true
	case u.flow.Name == RulesName, strings.HasPrefix(name, FlowPrefix):
		problem := event.Errorf("a rule cannot be checked on %q", name)
		if problem.Suggest(HookPrefix+strings.TrimPrefix(name, HookPrefix), hookEvents()); strings.Contains(name, " ") {
			problem.Hintf("for a shell command, write before: %s", name)
		}
	default:
		return u.checkEventName(event, nil)
	}
	return false
}

// checkRule finds the rules that could never refuse or do anything.
func (u *unit) checkRule(rule *Rule, entry yamltree.Entry) {
	node := entry.Value
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return node.Get(key) != nil })
	}
	switch hasPolicy := has("deny", "confirm"); {
	case hasPolicy && has("before", "on"):
		entry.Key.Errorf("the rule %q has a policy, which judges every tool call, and also says when it is checked", rule.Name).
			Hintf("remove before and on, or make two rules")
	case !hasPolicy && !has("require", "do") && len(node.Entries) == 1 && has("mode"):
		problem := entry.Key.Errorf("there is no rule %q whose mode could be set", rule.Name)
		problem.Hintf("include the set that has it")
		problem.Suggest(rule.Name, slices.DeleteFunc(u.tree.Get("rules").Keys(), func(name string) bool { return name == rule.Name }))
	case !hasPolicy && !has("require", "do"):
		entry.Key.Errorf("the rule %q checks nothing", rule.Name).Hintf("add require or do; to forbid a command outright, write deny: { shell: [...] }")
	case rule.Generated && rule.Deny.Write == nil:
		node.Key("generated").Errorf("generated is about the files under deny.write, and the rule has none").Hintf("add deny: { write: [...] }")
	}
	if rule.Deny.Add != nil && rule.ReadsEvent && has("if") {
		node.Get("if").Warnf("this reads the event, so the lines are looked for only in edits, and not at the hand-over or by `flowgate check`").
			Hintf("to pick files, use when")
	}
	for _, key := range []string{"when", "before", "on", "require"} {
		if list := node.Get(key); list.Is(yamltree.List) && len(list.Items) == 0 {
			list.Errorf("with an empty %s the rule would never apply", key).Hintf("remove it, or write mode: off")
		}
	}
	for _, key := range []string{"deny", "confirm"} {
		if lists := node.Get(key); lists.Is(yamltree.Map) && len(lists.Entries) == 0 {
			lists.Errorf("%s lists nothing", key).Hintf("add shell, write, read, add or tools")
		}
	}
}

// trackRules adds what rules and policies need remembered without calling a function for it.
func (u *unit) trackRules() {
	tracking := &u.flow.Tracking
	for name, level := range u.levels {
		if level.Deny.Add == nil {
			continue
		}
		if tracking.Authors, tracking.Lines = true, true; name != "" && !slices.Contains(tracking.States, name) {
			tracking.States = append(slices.Clip(tracking.States), name)
		}
	}
	for _, rule := range u.flow.Rules {
		if rule.Mode != Off {
			tracking.Authors = tracking.Authors || rule.JudgesWork() || rule.When != nil && rule.On == nil
			tracking.Lines = tracking.Lines || rule.Deny.Add != nil
		}
	}
	tracking.Authors = tracking.Authors || u.readsMatched
}
