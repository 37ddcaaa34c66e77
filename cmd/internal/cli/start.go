package cli

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) startCommand() *cli.Command {
	return &cli.Command{
		Name:      "start",
		Usage:     "start a run of a flow",
		ArgsUsage: "FLOW [PARAM=VALUE]... [TASK]",
		Description: "From an agent's shell the run is that session's. From a terminal it goes to the\n" +
			"first session that sends an event. FLOW is a name or a .yaml file. TASK is a few\n" +
			"words or more. It is the run's title, and the value of a param named task.\n\n" +
			"Example:\n  flowgate start checklist list=docs/tasks.md",
		Flags:  []cli.Flag{dryRunFlag()},
		Action: a.start,
	}
}

func (a *app) start(c *cli.Context) error {
	if err := wantOperands(c, 1, anyNumber); err != nil {
		return err
	}
	name := a.flowToStart(c.Args().First())
	a.settle()
	params, task, err := a.startOperands(name, c.Args().Tail())
	if err != nil {
		return err
	}
	result, err := a.runner.StartTask(name, params, task)
	done := fmt.Sprintf("Started run %s.", result.Run.ID)
	if a.runner.Session == "" && !result.Run.Over() {
		done += " The next agent session to act in this project is held to it."
		if task != "" {
			done += "\nflowgate does not pass the task on: give it to the agent yourself."
		}
	}
	return a.report(result, err, done)
}

func (a *app) flowToStart(operand string) string {
	if strings.HasSuffix(operand, ".yaml") || strings.HasSuffix(operand, ".yml") {
		return a.path(operand)
	}
	return operand
}

// startOperands sorts what follows the flow's name into params and a task. It
// returns the task only if no param takes it.
func (a *app) startOperands(name string, operands []string) (params map[string]any, task string, err error) {
	var assigned, words []string
	for _, operand := range operands {
		if isAssignment(operand) {
			assigned = append(assigned, operand)
		} else {
			words = append(words, operand)
		}
	}
	params, err = assignments(assigned)
	if task = strings.Join(words, " "); err != nil || strings.TrimSpace(task) == "" {
		return params, "", err
	}
	program, err := a.runner.Loader().Load(name)
	if err != nil {
		return nil, "", err
	}
	declared := program.Flow(program.Root).Params
	if isMistypedParam(task, declared) {
		return nil, "", fmt.Errorf("%q is not of the form name=value; put a value with spaces in quotes, and write a task as several words",
			text.Line(strings.TrimSpace(task), 60))
	}
	task = strings.TrimSpace(task)
	if _, given := params["task"]; !given && slices.ContainsFunc(declared, func(param flow.Declaration) bool {
		return param.Name == "task" && param.Type == flow.String
	}) {
		params["task"] = task
		return params, "", nil
	}
	return params, task, nil
}

// isAssignment tells name=value from text that has an equals sign, such as a URL.
func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
	})
}

// isMistypedParam recognises `TODO.md`, `list TODO.md`, `list: TODO.md` and
// `list = TODO.md`, which would otherwise start the flow with its defaults.
// Text that begins on a line of its own is always a task.
func isMistypedParam(task string, declared []flow.Declaration) bool {
	if strings.HasPrefix(task, "\n") {
		return false
	}
	words := strings.Fields(task)
	name, _, colon := strings.Cut(words[0], ":")
	named := slices.ContainsFunc(declared, func(param flow.Declaration) bool { return param.Name == name })
	if len(words) == 1 {
		// Some languages are written without spaces.
		return named || !strings.ContainsFunc(task, func(r rune) bool {
			return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
		})
	}
	return isAssignment(words[0]) || strings.HasPrefix(words[1], "=") || named && (colon || len(words) == 2)
}
