package stats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
)

// Gate names something that can refuse.
type Gate struct {
	// Kind is "rule", "guard", "policy" for a state's allow, deny or confirm
	// list, or "engine" for what flowgate refuses under every flow.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Place is the state, as "tdd.red". A rule has none.
	Place string `json:"place,omitempty"`
}

// The values of Gate.Kind.
const (
	Rule   = "rule"
	Guard  = "guard"
	Policy = "policy"
	Engine = "engine"
)

func (g Gate) String() string {
	if g.Place == "" {
		return g.Kind + " " + g.Name
	}
	return g.Kind + " " + g.Name + " in " + g.Place
}

// Effect is what a gate did about one event.
type Effect string

// The values of Effect.
const (
	Refused Effect = "refused"
	// Asked is a call that was left to the person.
	Asked Effect = "asked"
	// Warned is a breach in warn mode.
	Warned Effect = "warned"
	// LetThrough is a stop that went ahead with the gate still shut.
	LetThrough Effect = "let_through"
)

// Firing is one gate's objection to one event.
type Firing struct {
	Gate   Gate
	Effect Effect
	// Why is what the gate found. A journal does not keep it for each rule.
	Why string
}

// Firings lists the gates that objected in a step, each once. Waiting for a
// command's result is no objection.
func Firings(outcome engine.Outcome) []Firing {
	var firings []Firing
	add := func(gate Gate, effect Effect, why string) {
		if !slices.ContainsFunc(firings, func(known Firing) bool { return known.Gate == gate }) {
			firings = append(firings, Firing{gate, effect, strings.TrimPrefix(why, "flowgate: ")})
		}
	}
	if refusal, effect := outcome.Refusal, effectOf(outcome); refusal != nil && effect != "" {
		for _, breach := range refusal.Breaches {
			add(Gate{Kind: Rule, Name: breach.Rule}, effect, whyOf(breach))
		}
		if len(refusal.Breaches) == 0 {
			add(gateOf(refusal), effect, cmp.Or(refusal.Detail, outcome.Reason))
		}
	}
	for _, breach := range outcome.Warnings {
		add(Gate{Kind: Rule, Name: breach.Rule}, Warned, whyOf(breach))
	}
	return firings
}

func whyOf(breach engine.Breach) string {
	if breach.Message == "" {
		return breach.Detail
	}
	return breach.Detail + ". " + breach.Message
}

func effectOf(outcome engine.Outcome) Effect {
	switch {
	case outcome.Pending:
	case outcome.Decision == engine.Refuse:
		return Refused
	case outcome.Decision == engine.Confirm:
		return Asked
	case outcome.LetThrough == "mode: warn":
		return Warned
	case outcome.LetThrough != "":
		return LetThrough
	}
	return ""
}

func gateOf(refusal *engine.Refusal) Gate {
	switch name := cmp.Or(refusal.Guard, refusal.Condition); {
	case refusal.Kind == "policy":
		return Gate{Policy, refusal.Rule, refusal.Place}
	case name != "":
		return Gate{Guard, strings.Join(strings.Fields(name), " "), refusal.Place}
	case refusal.Kind == "blocked" || refusal.Kind == "error":
		return Gate{Guard, "(" + string(refusal.Kind) + ")", refusal.Place}
	}
	return Gate{Kind: Engine, Name: string(refusal.Kind)}
}
