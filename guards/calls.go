package guards

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/dynamic"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

type shellCall struct {
	Program  string   `expr:"program" json:"program"`
	Operands []string `expr:"operands" json:"operands"`
	Options  []string `expr:"options" json:"options"`
	Paths    []string `expr:"paths" json:"paths"`
	Input    string   `expr:"input" json:"input"`
	Text     string   `expr:"text" json:"text"`

	Env     map[string]string `expr:"env" json:"env,omitempty"`
	Message string            `expr:"message" json:"message,omitempty"`
	Body    string            `expr:"body" json:"body,omitempty"`
	// Value gives the values of the options named, one to a line.
	Value func(names ...string) string `expr:"value" json:"-"`
}

// Describe names the command in a refusal.
func (c shellCall) Describe() string {
	const mostBytes = 200
	return "`" + text.Line(c.Text, mostBytes) + "`"
}

// calls takes a line, and any policy entries that its commands are to match. With
// neither, it gives those of the event's commands that the rule in hand names.
func calls() flow.Function {
	return flow.Function{
		Name: "calls", Signatures: []any{new(func(string, ...any) []shellCall), new(func() []shellCall)},
		Call: func(scope flow.Scope, args []any) (any, error) {
			if len(args) == 0 {
				line, entries := scope.Commands()
				if args = []any{line}; entries != nil {
					args = append(args, entries)
				}
			}
			line, entries, err := lineAndTexts(scope, "calls", args)
			all := []shellCall{}
			for _, call := range line.Calls {
				if len(args) == 1 || slices.ContainsFunc(entries, call.Matches) {
					all = append(all, describeCall(scope, line, call))
				}
			}
			return all, err
		},
	}
}

// lineAndTexts reads the arguments of a function that takes a shell line, and then texts or lists of them.
func lineAndTexts(scope flow.Scope, function string, args []any) (shell.Line, []string, error) {
	if len(args) == 0 {
		return shell.Line{}, nil, fmt.Errorf("%s takes a shell line", function)
	}
	texts, err := paths(function, args[1:])
	switch source := dynamic.Plain(args[0]).(type) {
	case nil, string, int:
		// The event's line is in its host's language, and a flow's own lines are POSIX.
		dialect := shell.POSIX
		if eventLine, _ := scope.Commands(); source == eventLine {
			dialect = shell.Dialect(scope.Shell())
		}
		line := dialect.Parse(dynamic.Text(source), nil)
		return line, texts, cmp.Or(err, line.Unread)
	default:
		return shell.Line{}, nil, fmt.Errorf("%s takes text, not %s", function, dynamic.Brief(source))
	}
}

func describeCall(scope flow.Scope, line shell.Line, call shell.Call) shellCall {
	saved := func(path string) string {
		resolved, _ := scope.World().Resolve(shell.ExpandHome(path, scope.World().Env))
		data, _ := readBytes(scope, resolved) // The command will fail by itself on a file that cannot be read.
		return text.Decode(data)
	}
	read := func(path string) string { return line.Written(path, saved) }
	paths := call.Paths()
	for i, path := range paths {
		paths[i] = inProject(scope.World(), path)
	}
	return shellCall{
		Program: call.Program(), Operands: orEmpty(call.Operands()), Options: orEmpty(call.Options()),
		Paths: orEmpty(paths), Input: call.Input, Text: call.String(),
		Env: call.Env, Message: call.Message(read), Body: call.Body(read),
		Value: func(names ...string) string { return strings.Join(call.Values(read, names...), "\n") },
	}
}

// inProject spells a path of a shell line as the project does, if it is known to lie there.
func inProject(w world.World, path string) string {
	if !strings.HasPrefix(path, "~") && !strings.Contains(path, "$") {
		if resolved, inside := w.Resolve(path); inside {
			return resolved
		}
	}
	return path
}
