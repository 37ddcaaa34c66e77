package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/glob"
	"github.com/flowgate/flowgate/internal/text"
)

// handOverError is work that may not be handed over as it is.
type handOverError struct{ *Refusal }

func (e handOverError) Error() string { return e.Detail }

// handOver checks the work against the rules of the flows from a depth inwards,
// which are about to end or to give the turn back. At depth 0 the standing rules join in.
func (t *transitions) handOver(depth int) error {
	if t.event.Name == RunGoto {
		return nil
	}
	var standing *Refusal
	if depth == 0 {
		standing = t.askWatch()
	}
	b := &rulebook{transitions: t}
	b.checkWork(t.rulesAt(depth))
	refusal := together(standing, b.refusal())
	for at := depth; at <= t.innermost() && refusal == nil; at++ {
		for _, level := range t.levelsAt(at) {
			refusal = together(refusal, t.addedUnder(level))
		}
	}
	if refusal == nil {
		return nil
	}
	t.refusedWork = handOverError{refusal}
	return t.refusedWork
}

func (e *evaluator) askWatch() *Refusal {
	if e.handedOver == nil && e.link.handOver != nil {
		e.handedOver = e.link.handOver()
	}
	return e.handedOver.verdict()
}

func (c *scope) BrokenRules() (string, error) {
	switch refusal := c.step.askWatch(); {
	case refusal.is(byPending):
		return "", fmt.Errorf("%w: %s", world.ErrPending, refusal.Detail)
	case refusal == nil, c.step.program.Config.Mode == flow.Warn:
		return "", nil
	default:
		return refusal.Detail, nil
	}
}

// addedUnder finds the lines that a level denies and that no edit showed to the hook.
func (t *transitions) addedUnder(level level) *Refusal {
	patterns, ok := policy{evaluator: t.evaluator}.entries(level, level.Deny.Add, t.event.Name != RunGoto)
	if !ok {
		return nil
	}
	diff, err := t.scopeAt(level.depth).diffSince(level.state, nil)
	t.report(err)
	refusal := t.addedLines(level, denyKey, patterns, diff)
	if refusal != nil {
		refusal.Detail = describeListed(refusal)
	}
	return refusal
}

// lookAhead is for before a step's first action that cannot be taken back. It
// plays the step without such actions, to see whether a hand-over would refuse it.
func (t *transitions) lookAhead() error {
	if t.lookedAhead || len(t.given.Frames) == 0 {
		return nil
	}
	t.lookedAhead = true
	judgesWork := func(rule placedRule) bool { return rule.JudgesWork() }
	ahead := newStep(newEvaluator(t.program, t.given, t.event, t.world))
	if t.link.handOver == nil && !slices.ContainsFunc(ahead.rulesAt(0), judgesWork) {
		return nil
	}
	ahead.moving.withoutActions, ahead.moving.handedOver = true, t.handedOver
	if t.event.Name == flow.Stop {
		ahead.judgeStop()
	} else {
		_, _ = ahead.moving.raise(t.sent, ahead.levels())
	}
	t.handedOver, t.refusedWork = ahead.moving.handedOver, ahead.moving.refusedWork
	return t.refusedWork
}

// checkWork checks finished work. Where there is none, only a rule that reads
// the event, such as one on the reply, has anything to judge.
func (b *rulebook) checkWork(rules []placedRule) {
	for _, rule := range rules {
		if !rule.JudgesWork() {
			continue
		}
		if rule.AtHandOver() {
			b.apply(rule, b.workFiles, nil, func() error {
				if worked, err := b.hasWorked(rule.depth); !worked && !rule.ReadsEvent || err != nil {
					return err
				}
				return b.requireAndDo(rule)
			})
		}
		// An `if` on the event is about a tool call, and those are over.
		if !rule.ReadsEvent && (rule.Deny.Add != nil || rule.Deny.Write != nil) {
			b.apply(rule, b.workFiles, nil, func() error { return b.checkChanges(rule) })
		}
	}
}

func (b *rulebook) hasWorked(depth int) (bool, error) {
	files, err := b.workFiles(depth)
	since, _ := b.scopeAt(depth).workBegan("")
	if len(files) > 0 || err != nil || since == "" {
		return len(files) > 0, err
	}
	commits, err := b.world.Commits(since)
	return slices.ContainsFunc(commits, func(commit world.Commit) bool { return commit.Own }), err
}

// checkChanges holds the work against a rule's lists of paths and of lines.
func (b *rulebook) checkChanges(rule placedRule) error {
	lists, level := policy{evaluator: b.evaluator}, level{depth: rule.depth}
	when, _ := lists.entries(level, rule.When, true)
	if patterns, ok := lists.entries(level, rule.Deny.Add, true); ok {
		diff, err := b.scopeAt(rule.depth).Diff(when)
		if err != nil {
			return err
		}
		if found := b.addedLines(level, denyKey, patterns, diff); found != nil {
			b.add(rule, Breach{Key: found.Rule, Spots: found.Spots, Detail: describeListed(found)})
		}
	}
	denied, ok := lists.entries(level, rule.Deny.Write, !rule.Generated)
	if !ok {
		return nil
	}
	files, err := b.workFiles(rule.depth)
	var spots []Spot
	for _, file := range files {
		if glob.MatchAny(denied, file) && glob.Selects(when, file) {
			spots = append(spots, Spot{File: file})
		}
	}
	switch {
	case len(spots) == 0:
	case b.withoutAgent:
		b.add(rule, Breach{Key: denyKey + "." + writeList, Spots: spots, Detail: "changing " + describeSpots(spots) + " is denied (deny.write)"})
	default:
		// The change is known only by its time, so nobody is told to undo it.
		detail := describeSpots(spots) + " changed, although writing there is denied"
		b.breaches = append(b.breaches, Breach{Rule: rule.Name, Pos: rule.Pos, Key: denyKey + "." + writeList, Spots: spots, Detail: detail, Warned: true})
	}
	return err
}

// CheckWork applies standing rules to the changes since a snapshot, all of
// which w must give as authored. It runs no action. Skipped names the rules, and
// the parts of rules, that only an agent's session could be held to.
func CheckWork(rules *flow.Program, since world.Snapshot, w world.World) (breaches []Breach, skipped []Skipped, err error) {
	watch := newWatch(since)
	t := newTransitions(newEvaluator(rules, watch, Event{}, w))
	t.withoutActions, t.withoutAgent = true, true
	var applied []placedRule
	for _, rule := range t.rulesAt(0) {
		why, partly := whySkipped(rule.Rule)
		if why != "" {
			skipped = append(skipped, Skipped{Rule: rule.Name, Pos: rule.Pos, Why: why, Partly: partly})
		}
		if why == "" || partly {
			applied = append(applied, rule)
		}
	}
	b := &rulebook{transitions: t}
	b.checkWork(applied)
	for i := range b.breaches {
		b.breaches[i].Warned = b.breaches[i].Warned || rules.Config.Mode == flow.Warn
	}
	if b.pending == nil && len(t.problems) > 0 {
		return nil, nil, errors.New(text.Lines(t.problems...))
	}
	return b.breaches, skipped, b.pending
}

// Skipped is a rule that CheckWork did not apply or, if Partly is set, not all of.
type Skipped struct {
	Rule   string     `json:"rule"`
	Pos    flow.Pos   `json:"pos"`
	Why    SkipReason `json:"why"`
	Partly bool       `json:"partly"`
}

// SkipReason is what a diff alone cannot show of a rule. Later releases may add more.
type SkipReason string

// The values of SkipReason.
const (
	SkipsAgent     SkipReason = "agent"
	SkipsActions   SkipReason = "actions"
	SkipsGenerated SkipReason = "generated"
)

func whySkipped(rule *flow.Rule) (why SkipReason, partly bool) {
	asks := rule.Confirm
	onCalls := slices.Concat(rule.Deny.Shell, rule.Deny.Tools, rule.Deny.Read, asks.Shell, asks.Tools, asks.Read, asks.Write, asks.Add, asks.Once)
	partly = rule.JudgesWork() && (len(rule.Require) > 0 || rule.Deny.Add != nil || rule.Deny.Write != nil && !rule.Generated)
	switch {
	case rule.ReadsEvent, rule.AsksAgent:
		return SkipsAgent, false
	case rule.Generated:
		return SkipsGenerated, partly
	case !rule.JudgesWork(), len(onCalls) > 0:
		return SkipsAgent, partly
	case len(rule.Do) > 0:
		return SkipsActions, partly
	}
	return "", false
}
