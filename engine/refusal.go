package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/world"
)

// Refusal is why an event was refused or left to the person.
type Refusal struct {
	Kind RefusalKind `json:"kind"`
	// Place is the state that refused, as "tdd.red", or the flow for a rule of the whole flow.
	Place string `json:"place,omitempty"`
	// Condition is the expression that did not hold, and Guard the innermost
	// named guard that decided it. Values are the deciding parts with their values.
	Condition string   `json:"condition,omitempty"`
	Guard     string   `json:"guard,omitempty"`
	Values    []string `json:"values,omitempty"`
	// Rule is the list of a policy, as "deny.shell", and Entries are those of
	// its entries that decided.
	Rule    string   `json:"rule,omitempty"`
	Entries []string `json:"entries,omitempty"`
	// Subject is the path, command, tool or event that was refused.
	Subject string `json:"subject,omitempty"`
	// Spots are where lines were added that a policy names.
	Spots []Spot `json:"spots,omitempty"`
	// Breaches are the rules that refused.
	Breaches []Breach `json:"breaches,omitempty"`
	// Detail is the guard's message or the error, without the advice around it.
	// The journal has it as part of the Reason.
	Detail string `json:"-"`

	// confirm leaves the call to the person.
	confirm bool
	// handsOver is set for a stop that finished one piece of work and is given the next.
	handsOver bool
	// needsAllowance is set if a command may not run, which only the person can change.
	needsAllowance bool
	// fired is the fired event that was refused, also if the person's phrase sent it.
	fired string
}

// RefusalKind is the sort of a Refusal. Later releases may add more.
type RefusalKind string

const (
	// A `require` does not hold, or the state blocks a stop and no way out is open.
	byGuard RefusalKind = "guard"
	byState RefusalKind = "blocked"
	// A command has yet to give its result.
	byPending RefusalKind = "pending"
	// A condition cannot be evaluated, or an action failed.
	byError RefusalKind = "error"
	// An allow, deny or confirm list names the call.
	byPolicy RefusalKind = "policy"
	// One or more rules are not kept.
	byRules RefusalKind = "rules"
	// The call would run the person's command, write the run's state, erase that,
	// or change the process itself.
	byPersonsCommand RefusalKind = "persons_command"
	byStateWrite     RefusalKind = "state_write"
	byStateErase     RefusalKind = "state_erase"
	byProcessEdit    RefusalKind = "process_edit"
	// The shell line is past a limit, so it cannot be judged.
	byUnreadable RefusalKind = "unreadable"
	// No state takes the event, or no transition's `if` holds.
	byUnknownEvent RefusalKind = "unknown_event"
	byNoTransition RefusalKind = "no_transition"
	// The event is the person's or the main agent's to send, or needs fields that a phrase cannot give.
	byPersonsEvent RefusalKind = "persons_event"
	byMainsEvent   RefusalKind = "main_agents_event"
	byMissingData  RefusalKind = "missing_data"
	// The run waits for nothing from the person, or is paused or over.
	byNotWaiting RefusalKind = "not_waiting"
	byInactive   RefusalKind = "inactive"
	// The event itself is wrong.
	byInvalid RefusalKind = "invalid"
)

func (r *Refusal) decision() Decision {
	switch {
	case r == nil:
		return ""
	case r.Kind == byInvalid:
		return Invalid
	case r.confirm:
		return Confirm
	}
	return Refuse
}

func (r *Refusal) is(kind RefusalKind) bool { return r != nil && r.Kind == kind }

// list is the second part of Rule, as in "shell".
func (r *Refusal) list() string {
	_, list, _ := strings.Cut(r.Rule, ".")
	return list
}

// isOfTheProcess tells what flows and rules refuse from what protects the person.
func (r *Refusal) isOfTheProcess() bool {
	return r != nil && r.fired == "" && slices.Contains([]RefusalKind{byGuard, byState, byPending, byError, byPolicy, byRules}, r.Kind)
}

func invalid(err error) *Refusal { return &Refusal{Kind: byInvalid, Detail: err.Error()} }

// guardError is a `require` that does not hold.
type guardError struct{ Refusal }

func (e guardError) Error() string { return e.Detail }

// refusalOf sorts what went wrong with a transition. It gives nil for no error.
func refusalOf(err error) *Refusal {
	if err == nil {
		return nil
	}
	if work, ok := errors.AsType[handOverError](err); ok {
		refusal := *work.Refusal
		return &refusal
	}
	refusal := Refusal{Kind: byError, needsAllowance: errors.Is(err, world.ErrNotAllowed)}
	if unmet, ok := errors.AsType[guardError](err); ok {
		refusal = unmet.Refusal
	} else if awaitsCommand(err) {
		refusal.Kind = byPending
	}
	refusal.Detail = err.Error()
	return &refusal
}

// awaitsCommand reports whether all that is missing is a command's result.
func awaitsCommand(err error) bool {
	return errors.Is(err, world.ErrNotRun) || errors.Is(err, world.ErrPending)
}
