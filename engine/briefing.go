package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// Instructions returns what the run's states ask for now, outermost first.
func Instructions(program *flow.Program, run Run, w world.World) string {
	return newStep(program, run, Event{}, w).instructions(0)
}

// Progress returns what the run's flows say of how far the project has come.
// For a run that has not begun it asks the outermost, with its default params.
func Progress(program *flow.Program, run Run, w world.World) string {
	s := newStep(program, run, Event{}, w)
	if len(run.Frames) == 0 && (s.program.Flow(program.Root).Progress.Text == "" || s.push(program.Root, nil, nil) != nil) {
		return ""
	}
	return s.progressReport()
}

func (s *step) progressReport() string {
	var reports []string
	for depth := range s.run.Frames {
		if report := strings.TrimSpace(s.renderText(depth, s.flowAt(depth).Progress)); !slices.Contains(reports, report) {
			reports = appendText(reports, report)
		}
	}
	return text.Clip(lines(reports...), saidBytes)
}

func (s *step) instructions(from int) string {
	return s.stateTexts(from, func(state *flow.State) flow.Text { return state.Instructions })
}

// stateTexts renders one text of each state from a depth inwards.
func (s *step) stateTexts(from int, pick func(*flow.State) flow.Text) string {
	var texts []string
	for depth := from; depth < len(s.run.Frames); depth++ {
		texts = appendText(texts, s.renderText(depth, pick(s.stateAt(depth))))
	}
	return strings.Join(texts, "\n\n")
}

// renderText gives a text that cannot be rendered as written, which is better
// than silence.
func (s *step) renderText(depth int, template flow.Text) string {
	if template.Text == "" {
		return ""
	}
	rendered, err := s.scopeAt(depth).env.Text(template.Text)
	if err != nil {
		s.problems = append(s.problems, fmt.Sprintf("%s: %v", template.Pos, err))
		return template.Text
	}
	return rendered
}

// waysOut lists how the state ends, without trying any condition. A long list
// keeps only the ways that someone can choose, one line for each event.
func (s *step) waysOut() string {
	const short, mostShown = 4, 12
	ways := s.reachableWays()
	var described []string
	if chosen := slices.DeleteFunc(slices.Clone(ways), func(w way) bool { return !canBeChosen(w.event) }); len(ways) > short && len(chosen) > 0 {
		described = s.describeEvents(chosen)
	} else {
		for _, way := range ways {
			described = append(described, s.describeEvent(way.event, way.To)+describeConditions(way))
		}
	}
	if described = slices.Compact(described); len(described) > mostShown {
		described = append(described[:mostShown], "and more: see `flowgate status`")
	}
	if len(described) == 0 {
		return ""
	}
	return "Ways out:\n" + text.Indent(lines(described...), "- ")
}

func canBeChosen(event string) bool { return event == flow.Stop || isFired(event) }

// reachableWays leaves out those behind a move that has no `if`.
func (s *step) reachableWays() []way {
	var ways []way
	ended := map[string]bool{}
	for _, way := range s.transitions() {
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

func (s *step) describeEvents(ways []way) []string {
	var events []string
	targets := map[string][]string{}
	for _, way := range ways {
		if !slices.Contains(events, way.event) {
			events = append(events, way.event)
		}
		if !slices.Contains(targets[way.event], way.To) {
			targets[way.event] = appendText(targets[way.event], way.To)
		}
	}
	for i, event := range events {
		events[i] = s.describeEvent(event, strings.Join(targets[event], " or "))
	}
	return events
}

func (s *step) describeEvent(name, to string) string {
	line := s.how(name)
	if event, _, _ := s.declaration(name); event.Description != "" {
		line += " (" + text.Line(event.Description, conditionBytes) + ")"
	}
	if to != "" {
		line += " -> " + to
	}
	return line
}

func describeConditions(way way) string {
	var conditions []string
	for _, condition := range append([]flow.Text{way.If}, way.Require...) {
		conditions = appendText(conditions, condition.Text)
	}
	if len(conditions) == 0 {
		return ""
	}
	return ", when " + text.Line(strings.Join(conditions, ", "), conditionBytes)
}

// how says what raises an event.
func (s *step) how(event string) string {
	switch {
	case event == "":
		return "by itself"
	case event == flow.Stop:
		return "a stop"
	case event == flow.BeforeTool, event == flow.AfterTool:
		return "a tool call"
	case event == flow.Prompt:
		return "the person's next prompt"
	case event == flow.SubagentStop:
		return "a subagent's end"
	case !isFired(event):
		return event
	case s.isHuman(event):
		return fmt.Sprintf("the person says %q", s.phrases(event)[0])
	}
	return "`flowgate fire " + s.fireUsage(event) + "`"
}
