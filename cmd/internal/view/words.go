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
		forms := [2]string{"calls", "called"}
		switch object = event.Tool; {
		case event.Command != "":
			forms, object = [2]string{"runs", "ran"}, withoutRepeats(event.Command)
		case len(event.Writes) > 0:
			forms, object = [2]string{"writes", "wrote"}, text.List(event.Writes, mostPaths)
		case len(event.Reads) > 0:
			forms, object = [2]string{"reads", "read"}, text.List(event.Reads, mostPaths)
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
		who, verb, object = "run", strings.TrimPrefix(name, flow.RunPrefix), event.Text
	case strings.HasPrefix(name, flow.HookPrefix):
		who, verb, object = cmp.Or(event.Agent, "host"), strings.ReplaceAll(strings.TrimPrefix(name, flow.HookPrefix), "_", " "), event.Source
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
