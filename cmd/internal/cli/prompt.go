package cli

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// promptCommand recognises a person's prompt that is exactly a flowgate command.
// A sentence that only begins like one, such as "flowgate abort is what?", has
// more bare words than the command takes, and stays a prompt.
func promptCommand(event engine.Event) (args []string, ok bool) {
	line := strings.TrimSpace(event.Text)
	if event.Name != flow.Prompt || !strings.HasPrefix(line, "flowgate ") {
		return nil, false
	}
	words, ok := shell.Words(line)
	if !ok || len(words) < 2 {
		return nil, false
	}
	mostNames, known := map[string]int{
		"start": 1, "approve": 1, "goto": 1, "status": 0, "pause": 0, "resume": 0, "reload": 0, "abort": 0,
	}[words[1]]
	names := 0
	for i, word := range words[2:] {
		if !isFlag(word) && !strings.Contains(word, "=") && !slices.Contains([]string{"--run", "-C"}, words[i+1]) {
			names++
		}
	}
	return words[1:], known && names <= mostNames
}

// runPromptCommand runs the command for the hook's session. Both the person and
// the agent get what it printed.
func (a *app) runPromptCommand(args []string) (engine.Outcome, error) {
	const mostBytes = 9200
	// A start counts the prompt as its run's first; any other prompt is counted
	// ahead of the command, so that what the command moves is its progress.
	starts := args[0] == "start"
	if !starts {
		if err := a.runner.NotePrompt(); err != nil && args[0] != "abort" && args[0] != "reload" && args[0] != "resume" {
			return engine.Outcome{}, err
		}
	}
	var printed bytes.Buffer
	command := &app{stdin: strings.NewReader(""), stdout: &printed, stderr: &printed, runner: a.runner}
	code := command.run(args)
	a.runner.RunID = ""
	if starts && code != exitDone {
		if err := a.runner.NotePrompt(); err != nil {
			return engine.Outcome{}, err
		}
	}

	output := text.ClipMiddle(unsigned(strings.TrimSpace(printed.String())), mostBytes)
	next := "Acknowledge it in a line; there is nothing else to do."
	if code == exitDone && slices.Contains([]string{"start", "approve", "goto", "resume"}, args[0]) {
		next = "Go on from there."
	}
	// The instructions are for the agent; the person needs only what happened.
	forPerson, _, _ := strings.Cut(output, "\nYou are in ")
	return engine.Outcome{
		ToAgent:  fmt.Sprintf("flowgate: that prompt was a command, and has been run; do not run it again. It printed:\n%s\n%s", output, next),
		ToPerson: "flowgate: " + forPerson,
	}, nil
}
