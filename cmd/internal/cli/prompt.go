package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// promptCommand recognises a person's prompt that is exactly a flowgate command,
// or the start of a flow with its task. A sentence that only begins like one, such
// as "flowgate abort is what?", has more bare words than the command takes, and
// stays a prompt.
func (a *app) promptCommand(event engine.Event) (args []string, ok bool) {
	line := strings.TrimSpace(event.Text)
	if event.Name != flow.Prompt || !strings.HasPrefix(line, "flowgate ") {
		return nil, false
	}
	if args, name, task := splitStart(line); task != "" && a.hasFlow(name) {
		// The space in front keeps the task from being read as a param or a flag.
		return append(args, task), true
	}
	words, ok := shell.Words(line)
	if !ok || len(words) < 2 {
		return nil, false
	}
	mostNames, known := map[string]int{
		"start": 1, "approve": 1, "goto": 1, "status": 0, "pause": 0, "resume": 0, "reload": 0, "abort": 0, "allow": 0,
	}[words[1]]
	names := 0
	for i, word := range words[2:] {
		if !isFlag(word) && !strings.Contains(word, "=") && !wantsValue(words[i+1]) {
			names++
		}
	}
	return words[1:], known && names <= mostNames
}

func wantsValue(flag string) bool { return flag == "--run" || flag == "-C" }

// splitStart reads the flow, flags and params of a `flowgate start` as shell
// words. The task is the rest, as it was typed, after one space or line break.
func splitStart(prompt string) (args []string, name, task string) {
	rest := strings.TrimPrefix(prompt, "flowgate")
	for {
		rest = strings.TrimLeft(rest, " \t\r")
		if next, continued := strings.CutPrefix(rest, "\\\n"); continued {
			rest = next
			continue
		}
		if rest == "" || rest[0] == '\n' {
			return args, name, rest
		}
		word, after, ok := nextWord(rest)
		switch {
		case len(args) == 0 && word != "start":
			return nil, "", ""
		case !ok:
			return args, name, " " + rest
		case len(args) == 0, isFlag(word), wantsValue(args[len(args)-1]):
		case name == "":
			name = word
		case !isAssignment(word):
			return args, name, " " + rest
		}
		args, rest = append(args, word), after
	}
}

// nextWord takes a plain or quoted shell word from the front of a line.
func nextWord(line string) (word, rest string, ok bool) {
	for first, err := range syntax.NewParser().WordsSeq(strings.NewReader(line)) {
		if err != nil || first.Pos().Offset() > 0 {
			break
		}
		end := first.End().Offset()
		// At the beginning of a line, name=value would be an assignment.
		if words, ok := shell.Words("flowgate " + line[:end]); ok && len(words) == 2 {
			return words[1], line[end:], true
		}
		break
	}
	return "", line, false
}

func (a *app) hasFlow(name string) bool {
	if flow.IsPath(name) {
		info, err := os.Stat(a.path(name))
		return err == nil && !info.IsDir()
	}
	return slices.Contains(a.runner.Loader().Names(), name)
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
	var printed transcript
	command := &app{stdin: strings.NewReader(""), stdout: &printed, stderr: &printed, runner: a.runner}
	code := command.run(args)
	a.runner.RunID = ""
	if starts && code != exitDone {
		if err := a.runner.NotePrompt(); err != nil {
			return engine.Outcome{}, err
		}
	}

	fitted := func(output string) string { return text.ClipMiddle(unsigned(strings.TrimSpace(output)), mostBytes) }
	next := "Acknowledge it in a line; there is nothing else to do."
	if code == exitDone && slices.Contains([]string{"start", "approve", "goto", "resume"}, args[0]) {
		next = "Go on from there."
		if starts && strings.IndexFunc(args[len(args)-1], unicode.IsSpace) == 0 {
			next = "The rest of the prompt is your task. Go on with it."
		}
	}
	return engine.Outcome{
		ToAgent:  fmt.Sprintf("flowgate: that prompt was a command, and has been run; do not run it again. It printed:\n%s\n%s", fitted(printed.agent.String()), next),
		ToPerson: "flowgate: " + fitted(printed.person.String()),
	}, nil
}
