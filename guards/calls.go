package guards

import (
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/shell"
)

type shellCall struct {
	Program  string   `expr:"program" json:"program"`
	Operands []string `expr:"operands" json:"operands"`
	Options  []string `expr:"options" json:"options"`
	Paths    []string `expr:"paths" json:"paths"`
	Input    string   `expr:"input" json:"input"`
	Text     string   `expr:"text" json:"text"`
}

func calls(scope flow.Scope, line string) ([]shellCall, error) {
	parsed := shell.Parse(line, nil)
	if parsed.Unread != nil {
		return nil, parsed.Unread
	}
	all := []shellCall{}
	for _, call := range parsed.Calls {
		words := make([]string, len(call.Words))
		for i, word := range call.Words {
			words[i] = shell.Quote(word)
		}
		paths := call.Paths()
		for i, path := range paths {
			if strings.HasPrefix(path, "~") || strings.Contains(path, "$") {
				continue
			}
			if resolved, inside := scope.World().Resolve(path); inside {
				paths[i] = resolved
			}
		}
		all = append(all, shellCall{
			Program: call.Program(), Operands: orEmpty(call.Operands()), Options: orEmpty(call.Options()),
			Paths: orEmpty(paths), Input: call.Input, Text: strings.Join(words, " "),
		})
	}
	return all, nil
}
