package cli

import (
	"strings"
	"unicode"
)

// slashCommand gives the prompt that one of flowgate's slash commands stands for,
// so that the hook can run it and the agent needs no permission to. Any other prompt stays as it is.
func slashCommand(prompt string) string {
	line := strings.TrimSpace(prompt)
	for _, prefix := range []string{"/flowgate:", "/flowgate-", "$flowgate-"} {
		line, ok := strings.CutPrefix(line, prefix)
		if !ok {
			continue
		}
		name, words := line, ""
		if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
			name, words = line[:end], strings.TrimSpace(line[end:])
		}
		first, _, _ := strings.Cut(words, " ")
		switch {
		case name == "status" && words == "", name == "start" && words != "":
			return strings.TrimSpace("flowgate " + name + " " + words)
		case name != "diagnose" && name != "roadmap":
		case isAssignment(first):
			return "flowgate start " + name + " " + words
		default:
			// The task goes on a line of its own, so that a single word is not taken for a mistyped param.
			return strings.TrimSpace("flowgate start " + name + "\n" + words)
		}
	}
	return prompt
}
