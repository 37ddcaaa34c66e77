package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/diag"
	"github.com/flowgate/flowgate/internal/text"
)

// waysOut lists how the state ends, without trying any condition. A long list
// keeps only the ways that someone can choose, one line for each event.
func (w *wording) waysOut() string { return w.waysOutFrom(0) }

// waysOutFrom leaves out the flows above a depth, whose ways the agent heard when it entered them.
func (w *wording) waysOutFrom(depth int) string {
	const short, mostShown = 4, 12
	ways := w.reachableWays()
	isLong := len(ways) > short
	ways = slices.DeleteFunc(ways, func(one way) bool { return one.level.depth < depth })
	var described []string
	if chosen := slices.DeleteFunc(slices.Clone(ways), func(one way) bool { return !canBeChosen(one.event) }); isLong && len(chosen) > 0 {
		described = w.describeEvents(chosen)
	} else {
		for _, way := range ways {
			described = append(described, w.describeEvent(way.event, way.To)+describeLabel(way))
		}
	}
	if described = slices.Compact(described); len(described) > mostShown {
		described = append(described[:mostShown], "and more: see `flowgate status`")
	}
	if len(described) == 0 {
		return ""
	}
	w.listedWays = true
	return "Ways out:\n" + text.Indent(lines(described...), "- ")
}

func canBeChosen(event string) bool { return event == flow.Stop || isFired(event) }

// reachableWays leaves out those behind a move that has no `if`.
func (w *wording) reachableWays() []way {
	var ways []way
	ended := map[string]bool{}
	for _, way := range w.ways() {
		// A state that only enters itself anew to judge the same event is no way out.
		if way.Forward && way.To == way.level.state {
			continue
		}
		if way.isExit() && !ended[way.event] && !strings.HasPrefix(way.event, flow.FlowPrefix) {
			ways = append(ways, way)
			ended[way.event] = way.To != "" && way.If.Text == ""
		}
	}
	return ways
}

// describeEvents gives one line for each event. Labels tell apart the targets
// of the agent's own events, and say when a stop will do.
func (w *wording) describeEvents(ways []way) []string {
	var events []string
	targets, labels := map[string][]string{}, map[[2]string][]string{}
	for _, way := range ways {
		if !slices.Contains(events, way.event) {
			events = append(events, way.event)
		}
		if !slices.Contains(targets[way.event], way.To) {
			targets[way.event] = appendText(targets[way.event], way.To)
		}
		if key := [2]string{way.event, way.To}; !slices.Contains(labels[key], way.Label) {
			labels[key] = append(labels[key], way.Label)
		}
	}
	for i, event := range events {
		described, separator := targets[event], " or "
		for j, to := range described {
			when := labels[[2]string{event, to}]
			if (len(described) > 1 && !w.isHuman(event) || event == flow.Stop) && !slices.Contains(when, "") {
				described[j], separator = to+", when "+text.Line(strings.Join(when, " or "), conditionBytes), "; or "
			}
		}
		events[i] = w.describeEvent(event, strings.Join(described, separator))
	}
	return events
}

func (w *wording) describeEvent(name, to string) string {
	line := w.how(name)
	if event, _, _ := w.declaration(name); event.Description != "" {
		line += " (" + text.Line(event.Description, conditionBytes) + ")"
	}
	if to != "" {
		line += " -> " + to
	}
	return line
}

// describeLabel says when a way is open. A flow of the person's own that gives no
// label has its conditions shown, since the agent would otherwise have to guess.
func describeLabel(way way) string {
	conditions := appendText(nil, way.Label)
	for _, condition := range append([]flow.Text{way.If}, way.Require...) {
		if way.Label == "" && !isBuiltIn(condition.Pos) {
			conditions = appendText(conditions, condition.Text)
		}
	}
	if len(conditions) == 0 {
		return ""
	}
	return ", when " + text.Line(strings.Join(conditions, ", "), conditionBytes)
}

func isBuiltIn(pos diag.Pos) bool { return strings.HasPrefix(pos.File, "<") }

// how says what raises an event.
func (e *evaluator) how(event string) string {
	switch {
	case event == "":
		return "by itself"
	case event == flow.Stop:
		return "a stop"
	case event == flow.BeforeTool, event == flow.AfterTool:
		return "a tool call"
	case event == flow.Prompt:
		return "the person's next prompt"
	case event == flow.PlanAccepted:
		return "the person accepts a plan in plan mode"
	case event == flow.SubagentStop:
		return "a subagent's end"
	case !isFired(event):
		return event
	case e.isHuman(event):
		return fmt.Sprintf("the person says %q", e.phrases(event)[0])
	}
	return "`flowgate fire " + e.fireUsage(event) + "`"
}
