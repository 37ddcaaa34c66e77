package view

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
	"github.com/flowgate/flowgate/internal/text"
)

// guards are the conditions that a step evaluated, with their values.
type guards struct {
	// Known is false for a step of a real run that could not be played again.
	Known  bool           `json:"known"`
	Checks []engine.Check `json:"checks,omitempty"`
}

// traces are a run's steps as the simulator plays them again, by the Seq of the
// first entry of each. A journal keeps only the guard that refused, since to
// explain all of them would slow every hook; but it has what they read.
type traces map[int]sim.Played

func (p *project) guards(query url.Values) (guards, error) {
	seq, _ := strconv.Atoi(query.Get("seq"))
	found, err := p.tracesOf(query.Get("run"))
	return found.of(seq, query.Get("event")), err
}

func (p *project) tracesOf(id string) (traces, error) {
	view, err := p.view(id)
	if err != nil {
		return nil, err
	}
	return p.traces.get(versionOf(view), func() (traces, error) {
		found := traces{}
		// With a journal that has lost its beginning, no step is known.
		if scenario, err := sim.Replay(view); err == nil {
			for _, played := range scenario.Play().Steps {
				if len(played.Failures) == 0 {
					found[played.Pos.Line] = played
				}
			}
		}
		return found, nil
	})
}

func (t traces) of(seq int, event string) guards {
	played, ok := t[seq]
	if !ok && event == flow.AfterTool {
		// Both ends of a tool call are one step.
		played = t[seq-1]
	}
	at := slices.IndexFunc(played.Events, func(e sim.Exchange) bool { return e.Event.Name == event })
	if at < 0 {
		return guards{}
	}
	return guards{Known: true, Checks: checksOf(played.Events[at].Checks)}
}

// checksOf drops repeats, and the part of each value that only restates the verdict.
func checksOf(evaluated []engine.Check) []engine.Check {
	const mostBytes = 2000
	var checks []engine.Check
	for _, check := range evaluated {
		values := strings.TrimPrefix(check.Values, check.Expr+" is "+strconv.FormatBool(check.Held))
		check.Values = text.Clip(strings.TrimLeft(values, ":; "), mostBytes)
		if !slices.Contains(checks, check) {
			checks = append(checks, check)
		}
	}
	return checks
}
