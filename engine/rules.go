package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// Breach is one rule that an event, or the work, does not keep.
type Breach struct {
	// Rule is its name, and Pos where it is written.
	Rule string   `json:"rule"`
	Pos  flow.Pos `json:"pos"`
	// Key is the part of it that decided: a list such as "deny.shell", "require", "do",
	// or "error" if the rule could not be checked.
	Key string `json:"key"`
	// Subject is the command, path or tool, and Spots are the places in the work.
	Subject string `json:"subject,omitempty"`
	Spots   []Spot `json:"spots,omitempty"`
	// Warned is set for a rule that only warns.
	Warned bool `json:"warned,omitempty"`
	// Message is the rule's own advice, and Detail what flowgate found.
	Message string `json:"-"`
	Detail  string `json:"-"`

	confirm bool
	// ofEvent is set if it is about the event, and not about work that may be older.
	ofEvent bool
}

const requireKey, doKey, errorKey = "require", "do", "error"

// rulebook checks rules, and gathers the breaches of one occasion.
type rulebook struct {
	*transitions
	call     toolCall
	breaches []Breach
	// pending is set once a rule has to wait for a command.
	pending error
}

// placedRule is a rule of the flow at a depth.
type placedRule struct {
	*flow.Rule
	depth int
}

// rulesAt lists the rules of the flows from a depth inwards. A rule that
// the standing rules include is theirs to check, in the form that they give it.
func (e *evaluator) rulesAt(from int) []placedRule {
	var rules []placedRule
	for depth := from; depth <= e.innermost(); depth++ {
		f := e.flowAt(depth)
		for i := range f.Rules {
			rule := &f.Rules[i]
			isCovered := e.link.ruling != nil && slices.Contains(e.link.ruling.standing.RuleFiles, rule.Pos.File)
			// Flows that run inside each other often extend the same base.
			isRepeat := slices.ContainsFunc(rules, func(outer placedRule) bool { return outer.Pos == rule.Pos })
			if rule.Mode != flow.Off && !isCovered && !isRepeat {
				rules = append(rules, placedRule{rule, depth})
			}
		}
	}
	return rules
}

// checkRules checks the rules that an event calls for, of the flows from a depth
// inwards. With wanted, it checks only those that this picks.
func (t *transitions) checkRules(event flow.EventValue, call toolCall, from int, wanted func(*flow.Rule) bool) *Refusal {
	b := &rulebook{transitions: t, call: call}
	rules := t.rulesAt(from)
	if len(rules) > 0 {
		t.setRaised(event)
	}
	// Lists come first, so that no rule acts on a call that is denied anyway.
	for _, rule := range rules {
		if event.Name == flow.BeforeTool {
			b.checkLists(rule)
		}
	}
	for _, rule := range rules {
		if wanted == nil || wanted(rule.Rule) {
			b.checkOnEvent(rule, event.Name)
		}
	}
	return b.refusal()
}

// checkLists judges a tool call by a rule's deny and confirm. The cheap match
// comes before `when` and `if`, which may have to look at the project.
func (b *rulebook) checkLists(rule placedRule) {
	lists, level := policy{b.evaluator, b.call}, level{depth: rule.depth}
	when, _ := lists.entries(level, rule.When, true)
	found := lists.listed(level, denyKey, rule.Deny, when)
	if found == nil {
		found = lists.listed(level, confirmKey, rule.Confirm, when)
	}
	if found == nil {
		found = lists.unconsented(level, rule.Confirm)
	}
	if found == nil {
		return
	}
	files := b.writtenFiles
	if found.list() != writeList && found.list() != addList {
		files = b.workFiles
	}
	var named []string
	if found.list() == shellList || found.list() == onceList {
		named, _ = lists.entries(level, slices.Concat(rule.Deny.Shell, rule.Confirm.Shell, rule.Confirm.Once), true)
	}
	b.apply(rule, files, named, func() error {
		if named != nil && rule.If.Text != "" {
			// The entry alone does not say what is wrong.
			found.Subject = spelledOut(b.commandsOf(named))
		}
		b.add(rule, Breach{Key: found.Rule, Subject: found.Subject, Spots: found.Spots, Detail: describeListed(found), confirm: found.confirm})
		return nil
	})
}

func spelledOut(commands []shell.Call) string {
	var spelled []string
	for _, command := range commands {
		spelled = append(spelled, command.String())
	}
	return text.Line(strings.Join(spelled, "; "), noticeBytes)
}

func (b *rulebook) checkOnEvent(rule placedRule, event string) {
	check := func() error { return b.requireAndDo(rule) }
	switch {
	case slices.Contains(rule.On, event) && b.event.isToolCall():
		b.apply(rule, b.writtenFiles, nil, check)
	case slices.Contains(rule.On, event):
		b.apply(rule, b.workFiles, nil, check)
	case event == flow.BeforeTool:
		entries, _ := policy{b.evaluator, b.call}.entries(level{depth: rule.depth}, rule.Before, b.event.Command != "")
		if len(b.commandsOf(entries)) > 0 {
			b.apply(rule, b.workFiles, entries, check)
		}
	}
}

// commandsOf gives the commands of the shell line that some entries name.
func (b *rulebook) commandsOf(entries []string) []shell.Call {
	return slices.DeleteFunc(slices.Clone(b.call.commands), func(call shell.Call) bool {
		return isFlowgate(call) || !slices.ContainsFunc(entries, call.Matches)
	})
}

func (b *rulebook) writtenFiles(int) ([]string, error) {
	if b.event.Failed && b.event.Kind == KindWrite {
		return nil, nil
	}
	return b.event.Writes, nil
}

func (b *rulebook) workFiles(depth int) ([]string, error) {
	done, err := b.scopeAt(depth).Authorship("")
	return pathsOf(done.Files, nil), err
}

// apply calls check if a rule's `when` and `if` let it. Each command that
// some entries name is judged on the branch that it will run on.
func (b *rulebook) apply(rule placedRule, files func(depth int) ([]string, error), named []string, check func() error) {
	if b.pending != nil {
		return
	}
	actual, known := b.world, len(b.breaches)
	defer func() {
		b.world, b.matched, b.named = actual, nil, nil
		b.forget()
	}()
	applies, err := b.match(rule, files)
	b.named = named
	commands := slices.CompactFunc(b.commandsOf(named), func(a, b shell.Call) bool {
		return a.Switched == b.Switched && a.Branch == b.Branch && a.Workplace() == b.Workplace()
	})
	for i := 0; applies && err == nil && len(b.breaches) == known && i < max(len(commands), 1); i++ {
		if b.world = actual; i < len(commands) {
			b.world = atCommand{actual, commands[i]}
		}
		b.forget()
		held := rule.If.Text == ""
		if !held {
			held, err = b.check(rule.depth, "if", rule.If)
		}
		if held {
			err = check()
		}
	}
	switch {
	case awaitsCommand(err):
		b.pending = err
	case errors.Is(err, world.ErrNotAllowed) && !b.withoutAgent:
		b.ruleNotes = append(b.ruleNotes, fmt.Sprintf("Rule %s was skipped, as it runs a command or changes a file; send `flowgate allow` to let it", rule.Name))
	case err != nil:
		b.add(rule, Breach{Key: errorKey, Detail: err.Error()})
	}
}

// match reports whether a rule's `when` finds a file, and sets `matched`. That
// leaves out deleted files, which no command could be given.
func (b *rulebook) match(rule placedRule, files func(depth int) ([]string, error)) (bool, error) {
	present := func(paths []string) []string {
		return slices.DeleteFunc(append([]string{}, paths...), func(path string) bool {
			return !b.world.Stat(path).Exists && (b.event.Name != flow.BeforeTool || !slices.Contains(b.event.Writes, path))
		})
	}
	if rule.When == nil {
		b.matched = func() ([]string, error) {
			paths, err := files(rule.depth)
			return present(paths), err
		}
		return true, nil
	}
	globs, err := b.scopeAt(rule.depth).env.List(rule.When)
	if err != nil {
		return false, err
	}
	paths, err := files(rule.depth)
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !glob.Selects(append([]string{}, globs...), path) })
	b.matched = func() ([]string, error) { return present(paths), nil }
	return len(paths) > 0, err
}

// atCommand is a World on the branch that a command will run on.
type atCommand struct {
	world.World
	command shell.Call
}

func (w atCommand) Branch() (string, error) {
	switch folder := shell.ExpandHome(w.command.Workplace(), w.Env); {
	case w.command.Branch == shell.PreviousBranch:
		return w.BranchAt(folder, shell.PreviousBranch)
	case w.command.Switched:
		return w.command.Branch, nil
	case folder != "" && folder != ".":
		return w.BranchAt(folder, "HEAD")
	}
	return w.World.Branch()
}

func (b *rulebook) requireAndDo(rule placedRule) error {
	err := b.require(choice{Transition: flow.Transition{Require: rule.Require}, level: level{depth: rule.depth}})
	if unmet, ok := errors.AsType[guardError](err); ok {
		b.add(rule, Breach{Key: requireKey, Detail: unmet.Detail})
		return nil
	}
	isRefused := b.event.Name == flow.BeforeTool && (b.link.ruling.refuses() || slices.ContainsFunc(b.breaches, func(breach Breach) bool { return !breach.Warned }))
	if err != nil || isRefused || b.withoutActions {
		return err
	}
	if rule.When != nil {
		if left, _ := b.matched(); len(left) == 0 {
			return nil
		}
	}
	// A failed action denies the command that it comes ahead of, but not every call, since the repair needs some.
	err = b.runActions(rule.depth, rule.Do)
	if err == nil || awaitsCommand(err) || errors.Is(err, world.ErrNotAllowed) || b.event.Name == flow.BeforeTool && slices.Contains(rule.On, flow.BeforeTool) {
		return err
	}
	b.add(rule, Breach{Key: doKey, Detail: err.Error()})
	return nil
}

// add records a breach. A rule that cannot be evaluated only warns of a tool call, since the agent may need
// tools to repair the rule.
func (b *rulebook) add(rule placedRule, breach Breach) {
	breach.Rule, breach.Pos, breach.ofEvent = rule.Name, rule.Pos, rule.ReadsEvent
	breach.Warned = rule.Mode == flow.Warn || breach.Key == errorKey && b.event.Name == flow.BeforeTool
	if breach.Key != errorKey {
		breach.Message = b.renderText(rule.depth, rule.Message)
	}
	b.breaches = append(b.breaches, breach)
}

// refusal tells of the warnings, and gives what is left to refuse.
func (b *rulebook) refusal() *Refusal {
	if b.pending != nil {
		return refusalOf(b.pending)
	}
	var enforced []Breach
	for _, breach := range b.breaches {
		if !breach.Warned {
			enforced = append(enforced, breach)
			continue
		}
		b.warnings = append(b.warnings, breach)
		b.ruleNotes = append(b.ruleNotes, fmt.Sprintf("Rule %s not kept: %s", breach.Rule, text.Line(text.Lines(breach.Message, breach.Detail), noticeBytes)))
	}
	return refusalByRules(enforced)
}

// refusalByRules denies before it leaves anything to the person.
func refusalByRules(breaches []Breach) *Refusal {
	if len(breaches) == 0 {
		return nil
	}
	asks := func(breach Breach) bool { return breach.confirm }
	if denied := slices.DeleteFunc(slices.Clone(breaches), asks); len(denied) > 0 {
		breaches = denied
	}
	refusal := &Refusal{Kind: byRules, Breaches: breaches, Detail: describeBreaches(breaches), confirm: asks(breaches[0])}
	if once := confirmKey + "." + onceList; !slices.ContainsFunc(breaches, func(breach Breach) bool { return breach.Key != once }) {
		refusal.Rule = once
	}
	return refusal
}

// together makes one refusal of two, either of which may be nil.
func together(first, second *Refusal) *Refusal {
	switch {
	case first.is(byRules) && second.is(byRules):
		others := slices.DeleteFunc(slices.Clone(second.Breaches), func(breach Breach) bool {
			return slices.ContainsFunc(first.Breaches, func(known Breach) bool { return known.Rule == breach.Rule && known.Detail == breach.Detail })
		})
		return refusalByRules(slices.Concat(first.Breaches, others))
	case first == nil, second.is(byPending), first.confirm && second.decision() == Refuse:
		return second
	}
	return first
}
