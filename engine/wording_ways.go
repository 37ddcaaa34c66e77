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
func (w *wording) waysOut() string { return w.listWays("Ways out:", func(way) bool { return false }) }

// waysInBriefing goes with the instructions of the flows from a depth inwards. A
// state that was just entered, also by a subagent, has a shorter list than one
// that is told again, when the agent may have forgotten all.
func (w *wording) waysInBriefing(from int, instructions string) string {
	if afterSubagent := w.event.Kind == KindAgent; w.moved.entered == notEntered && !afterSubagent {
		return w.listWays("Ways out:", func(one way) bool { return one.level.depth < from })
	}
	heading, heard := "Ways out:", w.heardEvents()
	listed := w.listWays("", func(one way) bool {
		switch {
		// The agent heard the ways of the flows above when it entered them.
		case one.level.depth < from, !w.isWorthListing(one, instructions):
			return true
		case slices.Contains(heard, w.describeEvent(one.event, "")):
			heading = "More ways out:"
			return true
		}
		return false
	})
	if listed == "" {
		return ""
	}
	return heading + listed
}

// isWorthListing leaves it to a built-in's instructions and refusals to say when to
// stop and what the person can reply. That leaves the events that the agent can send now.
func (w *wording) isWorthListing(one way, instructions string) bool {
	if own := w.stateAt(one.level.depth).Instructions; !isBuiltIn(one.Pos) || own.Text != "" && !isBuiltIn(own.Pos) {
		return true
	}
	if !w.isAgents(one.event) || strings.Contains(instructions, "`flowgate fire "+one.event+"`") {
		return false
	}
	if event, _, _ := w.declaration(one.event); len(event.Data) > 0 {
		return true
	}
	probe := w.probe(withoutCommands{w.world})
	probe.guards, probe.raised = nil, flow.EventValue{Name: one.event}
	unmet, _ := exits{probe}.tryCondition(one.level.depth, one.If)
	return len(unmet.Facts) == 0
}

func (e *evaluator) isAgents(event string) bool {
	return event != "" && isFired(event) && !e.isHuman(event)
}

// heardEvents describes the agent's events that it was told of in the state that
// this step has left. One with an `if` may have been left out there.
func (w *wording) heardEvents() []string {
	// A prompt or a session's start may follow a compaction.
	isAtWork := w.event.isToolCall() || w.event.isStop() || w.isAgents(w.event.Name)
	if !isAtWork || len(w.before.Frames) == 0 || w.before.Turn.Unbriefed {
		return nil
	}
	earlier := &wording{evaluator: newEvaluator(w.program, w.before, Event{}, w.world)}
	if earlier.isQuiet() {
		return nil
	}
	var heard []string
	for _, one := range earlier.reachableWays() {
		if isBuiltIn(one.Pos) && earlier.isAgents(one.event) && one.If.Text == "" {
			heard = append(heard, earlier.describeEvent(one.event, ""))
		}
	}
	return heard
}

func (w *wording) listWays(heading string, isLeftOut func(way) bool) string {
	const short, mostShown = 4, 12
	ways := w.reachableWays()
	isLong := len(ways) > short
	ways = slices.DeleteFunc(ways, isLeftOut)
	for i, one := range ways {
		// The name of a built-in's state adds nothing to what an event's description says.
		if event, _, _ := w.declaration(one.event); isBuiltIn(one.Pos) && event.Description != "" {
			ways[i].To = ""
		}
	}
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
	return heading + "\n" + text.Indent(text.Lines(described...), "- ")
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
