package engine

import "github.com/flowgate/flowgate/engine/flow"

// Outcome is what a step decided, and what it has to say.
type Outcome struct {
	Decision Decision `json:"decision,omitempty"`
	// Reason explains a Decision: what is unmet, and the way out.
	Reason string `json:"reason,omitempty"`
	// Refusal is the same as data. A stop that was let through has one too.
	Refusal *Refusal `json:"refusal,omitempty"`
	// Pending marks a refusal that only waits for a command's result.
	Pending bool `json:"pending,omitempty"`
	// LetThrough says why a stop, or in warn mode any hook, that would be refused was not.
	LetThrough string `json:"let_through,omitempty"`
	// Warnings are the breaches that refused nothing.
	Warnings []Breach `json:"warnings,omitempty"`
	// ToAgent and ToPerson are said beside any Reason. Reason and ToAgent
	// together fit the smallest context limit of any host.
	ToAgent  string `json:"to_agent,omitempty"`
	ToPerson string `json:"to_person,omitempty"`

	Moves []Move `json:"moves,omitempty"`
	// Actions describes each action that ran.
	Actions []string `json:"actions,omitempty"`
	// Taken lists the transitions that took effect.
	Taken []TransitionID `json:"-"`
	// Checks lists the conditions evaluated, when the event asked for a Trace.
	Checks []Check `json:"checks,omitempty"`
	// Guards has, for a Trace, each named guard that was evaluated, as
	// "flow.guard", with whether it was ever false.
	Guards map[string]bool `json:"-"`
	// Event is the event as the flow saw it: paths resolved, data typed.
	Event Event `json:"-"`
	// Artifacts are the run's after a completed write, whose record needs them.
	Artifacts []string `json:"-"`
}

// Decision is a step's answer to an event. The zero value is no decision:
// flowgate never grants what the host would not.
type Decision string

// The values of Decision.
const (
	// Refuse blocks a stop or a subagent's stop, denies a tool, or fails a
	// command. On other events the agent is only told the Reason.
	Refuse Decision = "refuse"
	// Confirm leaves a tool call to the person.
	Confirm Decision = "confirm"
	// Invalid means that the event itself is wrong, as with a mistyped field.
	Invalid Decision = "invalid"
)

// Move is one change of state. From is empty when the flow begins.
type Move struct {
	Flow string `json:"flow"`
	From string `json:"from,omitempty"`
	To   string `json:"to"`
}

// TransitionID names a transition. State is empty for one of the whole flow,
// Event for one of `always`.
type TransitionID struct {
	Flow  string
	State string
	Event string
	Index int
}

// Check is one condition that a step evaluated.
type Check struct {
	// Key is "if" or "require".
	Key  string   `json:"key"`
	Expr string   `json:"expr"`
	Pos  flow.Pos `json:"pos"`
	Held bool     `json:"held"`
	// Values are the parts of the expression that decided it.
	Values string `json:"values,omitempty"`
}
