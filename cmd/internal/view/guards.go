package view

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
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

// traced has the traces of a run as it was after a step.
type traced struct {
	run     string
	through int
	traces  traces
}

func (p *project) guards(query url.Values) (guards, error) {
	seq, _ := strconv.Atoi(query.Get("seq"))
	view, err := p.view(query.Get("run"))
	if err != nil {
		return guards{}, err
	}
	found, err := p.traced.update(fmt.Sprint(view.Run.ID, seq), func(earlier traced) (traced, error) {
		// The past does not change, so only a later step has the run played again.
		if earlier.run == view.Run.ID && seq <= earlier.through {
			return earlier, nil
		}
		told, err := p.storyOf(view)
		if err != nil || len(told.steps) == 0 {
			return traced{}, err
		}
		return traced{view.Run.ID, told.steps[len(told.steps)-1].Seq, tracesOf(view)}, nil
	})
	return found.traces.of(seq, query.Get("event")), err
}

func tracesOf(view runner.View) traces {
	found := traces{}
	// With a journal that has lost its beginning, no step is known.
	if scenario, err := sim.Replay(view); err == nil {
		for _, played := range scenario.Play().Steps {
			if len(played.Failures) == 0 {
				found[played.Pos.Line] = played
			}
		}
	}
	return found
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
