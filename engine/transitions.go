package engine

import (
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

// transitions sends events through the flows: it checks guards, runs actions and makes moves.
type transitions struct {
	*evaluator
	effects
	// actions and checks stand even if the rest is taken back.
	actions []string
	checks  []Check
	// settled holds the `always` transitions without a move that have run.
	settled map[TransitionID]bool
	// forwards is set when a move wants the event raised again.
	forwards bool
	// items counts those of `each` that were begun, and moved the moves since the last.
	items, moved int
	// list is the one that `each` last read for the event at hand.
	list *itemList

	// warnings and ruleNotes are what rules had to say beside a refusal.
	warnings  []Breach
	ruleNotes []string
	// refusedWork is why a hand-over failed.
	refusedWork error
	// given and sent are the run and the event of the latest raise, for lookAhead.
	given       Run
	sent        flow.EventValue
	lookedAhead bool
	// withoutActions leaves out those that reach outside the run. withoutAgent is
	// set where only a diff is judged.
	withoutActions, withoutAgent bool
}

// effects are what a step's transitions have done, apart from the run itself.
type effects struct {
	moves []Move
	taken []TransitionID
	// said is for the agent, and notices are for the person.
	said, notices []string
	// notified is set once a flow has told the person something.
	notified bool
	// entered is the outermost frame that changed state, or notEntered.
	entered int
	// forwarded is set once the event has been raised again after a move.
	forwarded bool
}

const notEntered = -1

// hasArrived reports whether the run is in a state that the agent has yet to hear of.
func (e *effects) hasArrived() bool { return e.entered != notEntered && !e.forwarded }

func newTransitions(e *evaluator) *transitions {
	return &transitions{evaluator: e, effects: effects{entered: notEntered}, settled: map[TransitionID]bool{}}
}

// attempt keeps what change does only if all of it succeeds. What actions did
// to the World cannot be taken back, so their list stays.
func (t *transitions) attempt(change func() error) error {
	run, before, ran := t.run.clone(), t.effects, len(t.actions)
	err := change()
	if err == nil {
		return nil
	}
	if len(t.actions) > ran {
		err = fmt.Errorf("%w\nThe run stays where it was. These actions had already run: %s", err, strings.Join(t.actions[ran:], "; "))
	}
	t.forget()
	t.run, t.effects = run, before
	return err
}

// choice is a transition that an event has picked.
type choice struct {
	flow.Transition
	id    TransitionID
	level level
}

// raise sends an event through the run and lets it settle. After an error the
// run is as it was, but for a move that forwarded the event. Handled is false if
// no transition took the event.
func (t *transitions) raise(event flow.EventValue, levels []level) (handled bool, err error) {
	t.setRaised(event)
	t.list = nil
	t.given, t.sent, t.lookedAhead = t.run.clone(), event, false
	err = t.attempt(func() error {
		moves := t.run.Moves
		if handled, err = t.travel(event.Name, levels); err != nil {
			return err
		}
		isHook := strings.HasPrefix(event.Name, flow.HookPrefix)
		if t.run.Moves == moves && event.Name == flow.BeforeTool || !handled && !isHook {
			return nil
		}
		return t.settle()
	})
	forwards := t.forwards
	if t.forwards = false; forwards && err == nil && !t.run.Over() {
		t.forwarded = true
		_, err = t.raise(event, t.levels())
	}
	return handled, err
}

// travel takes, at each level, the first transition whose `if` holds, until one
// moves or refuses. Actions that reach outside the run wait for the end of the
// journey, because a refusal further out must leave everything as it was.
func (t *transitions) travel(event string, levels []level) (handled bool, err error) {
	var waiting []choice
	for _, level := range levels {
		chosen, found, err := t.choose(level, event, level.Transitions(event))
		if err != nil {
			return handled, err
		}
		if !found {
			continue
		}
		handled = true
		if err := t.require(chosen); err != nil {
			return handled, err
		}
		for chosen.To == "" && len(waiting) == 0 && len(chosen.Do) > 0 && !t.isOutward(chosen.Do[0]) {
			if err := t.act(level.depth, chosen.Do[:1]); err != nil {
				return handled, err
			}
			chosen.Do = chosen.Do[1:]
		}
		if chosen.To == "" && len(waiting) == 0 && len(chosen.Do) == 0 {
			t.taken = append(t.taken, chosen.id)
			continue
		}
		if waiting = append(waiting, chosen); chosen.To != "" {
			break
		}
	}
	for _, chosen := range waiting {
		if err := t.take(chosen); err != nil {
			return handled, err
		}
	}
	return handled, nil
}

func (t *transitions) choose(level level, event string, candidates []flow.Transition) (choice, bool, error) {
	for index, transition := range candidates {
		if transition.If.Text != "" {
			held, err := t.check(level.depth, "if", transition.If)
			if err != nil {
				return choice{}, false, err
			}
			if !held {
				continue
			}
		}
		id := TransitionID{Flow: level.flow, State: level.state, Event: event, Index: index}
		return choice{Transition: transition, id: id, level: level}, true, nil
	}
	return choice{}, false, nil
}

func (t *transitions) require(chosen choice) error {
	for _, condition := range chosen.Require {
		held, err := t.check(chosen.level.depth, "require", condition)
		if err != nil {
			return err
		}
		if !held {
			refusal := explained(byGuard, t.scopeAt(chosen.level.depth).env.Explain(condition.Text, false))
			refusal.Condition = text.Line(condition.Text, conditionBytes)
			return guardError{*refusal}
		}
	}
	return nil
}

func (t *transitions) check(depth int, key string, condition flow.Text) (bool, error) {
	env := t.scopeAt(depth).env
	held, err := env.Holds(condition.Text)
	if awaitsCommand(err) {
		return false, err
	}
	if err != nil {
		return false, fmt.Errorf("%s: cannot evaluate %s: %w", condition.Pos, text.Line(condition.Text, conditionBytes), err)
	}
	if t.event.Trace {
		values := strings.Join(env.Explain(condition.Text, held).Facts, "; ")
		t.checks = append(t.checks, Check{Key: key, Expr: condition.Text, Pos: condition.Pos, Held: held, Values: values})
	}
	return held, nil
}

func (t *transitions) take(chosen choice) error {
	depth := chosen.level.depth
	t.taken = append(t.taken, chosen.id)
	if chosen.To == "" {
		return t.act(depth, chosen.Do)
	}
	t.forwards = t.forwards || chosen.Forward && !strings.HasPrefix(chosen.id.Event, flow.FlowPrefix)
	return t.machineAt(depth).move(chosen.id, t.partsOfMove(depth, chosen.Do))
}

// settle tries `always` until nothing moves. A condition that cannot be
// evaluated refuses a fired event. On a hook it ends the trying and keeps the
// moves made so far: the state that they led to may be where it can be mended.
func (t *transitions) settle() error {
	for !t.run.Over() {
		chosen, found, err := t.nextAlways()
		if err != nil && isFired(t.raised.Name) {
			return err
		}
		if t.report(err); !found {
			return nil
		}
		t.settled[chosen.id] = chosen.To == ""
		if err := t.take(chosen); err != nil {
			return err
		}
	}
	return nil
}

func (t *transitions) nextAlways() (choice, bool, error) {
	for _, level := range t.levels() {
		chosen, found, err := t.choose(level, "", level.Always)
		if err != nil || found && !t.settled[chosen.id] {
			return chosen, found, err
		}
	}
	return choice{}, false, nil
}
