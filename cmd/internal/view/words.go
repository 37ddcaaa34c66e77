package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/text"
)

// describe tells who did what, as in "agent" and "wrote greet.go". If the title
// has no room for the event's text, whole has it.
func describe(event engine.Event) (who, title, whole string) {
	const mostTitleBytes, mostPaths = 140, 4
	who = cmp.Or(event.Agent, "agent")
	var verb, object string
	switch name := event.Name; {
	case name == flow.BeforeTool || name == flow.AfterTool:
		forms := [2]string{"is about to call", "called"}
		switch object = event.Tool; {
		case event.Command != "":
			forms, object = [2]string{"is about to run", "ran"}, withoutRepeats(event.Command)
		case len(event.Writes) > 0:
			forms, object = [2]string{"is about to write", "wrote"}, text.List(event.Writes, mostPaths)
		case len(event.Reads) > 0:
			forms, object = [2]string{"is about to read", "read"}, text.List(event.Reads, mostPaths)
		}
		if verb = forms[0]; name == flow.AfterTool {
			verb = forms[1]
		}
		if event.Command != "" && len(event.Writes) > 0 {
			object += ", writing " + text.List(event.Writes, mostPaths)
		}
	case name == flow.Prompt:
		who, object = "person", cmp.Or(event.Text, "wrote a prompt")
	case name == flow.Stop || name == flow.SubagentStop:
		verb = "stops"
	case name == engine.RunPrompted:
		who, verb = "person", "gives flowgate a command"
	case name == engine.RunAsk:
		verb, object = "asks:", event.Text
	case strings.HasPrefix(name, flow.RunPrefix):
		who, verb, object = "run", inWords(name), event.Text
	case name == flow.PlanAccepted:
		who, verb = "person", "accepts a plan"
	case strings.HasPrefix(name, flow.HookPrefix):
		who, verb = cmp.Or(event.Agent, "session"), inWords(name)
		if event.Source != "" {
			object = "(" + strings.ReplaceAll(event.Source, "_", " ") + ")"
		}
	case event.Human:
		who, verb, object = "person", "says", cmp.Or(name, "approve")
	default:
		verb, object = "fires", name
	}
	for _, value := range listed(event.Data) {
		object += " " + value.Name + "=" + value.Value
	}
	title = text.Line(verb+" "+object, mostTitleBytes)
	if !strings.HasSuffix(title, strings.TrimSpace(object)) {
		whole = object
	}
	return who, title, whole
}

// inWords says what happens to a run, a session or a subagent.
func inWords(event string) string {
	return cmp.Or(map[string]string{
		engine.RunStart: "starts", engine.RunPause: "is paused", engine.RunResume: "is resumed", engine.RunGoto: "is moved to",
		engine.RunAbort: "is aborted", engine.RunReload: "takes up the edited flow", "run.claimed": "passes to a session",
		flow.SessionStart: "starts", flow.SessionEnd: "ends", flow.Compact: "is compacted", flow.SubagentStart: "starts",
	}[event], event)
}

func describeTests(result world.TestResult) string {
	const mostNames = 8
	if len(result.Failed) == 0 {
		return result.Status
	}
	return fmt.Sprintf("%s: %s", result.Status, text.List(result.Failed, mostNames))
}

// withoutRepeats tidies a line of which the journal has only the programs, as "git; git".
func withoutRepeats(line string) string {
	if calls := strings.Split(line, "; "); !slices.ContainsFunc(calls, func(call string) bool { return strings.Contains(call, " ") }) {
		return strings.Join(slices.Compact(calls), "; ")
	}
	return line
}
