package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/schemas"
)

// completeCommand is what the scripts call, with the words ahead of the cursor.
// It prints every candidate for the next word, and the shell picks by prefix.
const completeCommand = "__complete"

// No script expands what it is given: names come from the project's files.
func completionScripts() map[string]string {
	return map[string]string{
		"bash": `_flowgate() {
	local word
	COMPREPLY=()
	while IFS= read -r word; do
		[[ $word == "$2"* ]] && COMPREPLY+=("$word")
	done < <(flowgate __complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null)
	[[ ${COMPREPLY[0]} == *= ]] && compopt -o nospace 2>/dev/null
	return 0
}
complete -o default -F _flowgate flowgate`,
		"zsh": `#compdef flowgate
_flowgate() {
	local -a found
	found=(${(f)"$(flowgate __complete "${(@)words[2,CURRENT-1]}" 2>/dev/null)"})
	compadd -S '' -- ${(M)found:#*=} || compadd -- ${found:#*=} || _files
}
compdef _flowgate flowgate`,
		"fish": `complete -c flowgate -a '(flowgate __complete (commandline -opc)[2..] 2>/dev/null)'`,
		"powershell": `Register-ArgumentCompleter -Native -CommandName flowgate -ScriptBlock {
	param($word, $line, $cursor)
	$before = @($line.CommandElements | Select-Object -Skip 1 | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
	flowgate __complete @before | Where-Object { $_.StartsWith($word) }
}`,
	}
}

func (a *app) completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a shell's completion script",
		ArgsUsage: "bash|zsh|fish|powershell",
		Description: "It completes commands, flags, flows, params, events, states and runs.\n\n" +
			"Example:\n  source <(flowgate completion bash)",
		Action: func(c *cli.Context) error {
			script, known := completionScripts()[c.Args().First()]
			if !known || c.NArg() != 1 {
				return fmt.Errorf("usage: flowgate completion %s", c.Command.ArgsUsage)
			}
			_, err := fmt.Fprintln(a.stdout, script)
			return err
		},
	}
}

func (a *app) complete(words []string) int {
	program := a.program()
	a.runner.Dir, _ = filepath.Abs(valueOf(words, "-C"))
	a.runner.RunID = valueOf(words, "--run")
	for _, candidate := range a.candidates(program, words) {
		if !strings.ContainsAny(candidate, " \t\n$`'\"\\;&|<>()") {
			fmt.Fprintln(a.stdout, candidate)
		}
	}
	return exitDone
}

func valueOf(words []string, flag string) string {
	if i := slices.Index(words, flag); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return ""
}

func (a *app) candidates(program *cli.App, words []string) (found []string) {
	normal, name := normalize(program, words)
	if last := len(words) - 1; last >= 0 && isFlag(words[last]) && !slices.Contains(normal, "--") {
		return a.flagValues(name, words[last])
	}
	command := program.Command(name)
	if command == nil {
		for _, command := range program.VisibleCommands() {
			found = append(found, command.Name)
		}
		return found
	}
	found = a.operandValues(name, normal[slices.Index(normal, "--")+1:])
	for _, flag := range command.Flags {
		if name := flag.Names()[0]; len(name) > 1 {
			found = append(found, "--"+name)
		}
	}
	return found
}

func (a *app) flagValues(command, flag string) (values []string) {
	switch flag {
	case "--host":
		return hosts.Names()
	case "--flow":
		return append(a.runner.Loader().Names(), "none")
	case "--format":
		return map[string][]string{
			"log": {"text", "json", "markdown", "scenario"}, "graph": {"mermaid", "dot", "svg"}, "validate": {"text", "json", "github"},
		}[command]
	case "--run":
		runs, _ := a.runner.Runs()
		for _, run := range runs {
			values = append(values, run.Run.ID)
		}
	}
	return values
}

func (a *app) operandValues(command string, given []string) []string {
	switch {
	case command == "fire" || command == "approve" || command == "goto":
		return a.runValues(command, given)
	case command == "start" && len(given) > 0:
		if program, err := a.runner.Loader().Load(given[0]); err == nil {
			return assignable(program.Flow(program.Root).Params)
		}
	case command == "validate", len(given) == 0 && slices.Contains([]string{"start", "show", "eject", "graph", "simulate", "view"}, command):
		return a.runner.Loader().Names()
	case len(given) > 0:
	case command == "hook":
		return hosts.Names()
	case command == "schema":
		return schemas.Names()
	case command == "completion":
		return slices.Sorted(maps.Keys(completionScripts()))
	}
	return nil
}

// runValues offers what the run takes where it is now.
func (a *app) runValues(command string, given []string) (values []string) {
	view, err := a.runner.View()
	if err != nil {
		return nil
	}
	human := map[string]bool{}
	for _, frame := range view.Run.Frames {
		f := view.Program.Flow(frame.Flow)
		switch {
		case len(given) > 0:
			values = append(values, assignable(f.Events[given[0]].Data)...)
		case command == "goto":
			values = append(values, f.StateNames()...)
		}
		for name, event := range f.Events {
			human[name] = human[name] || event.Human
		}
	}
	if len(given) == 0 && command != "goto" {
		for _, exit := range engine.Exits(view.Program, view.Run, view.World) {
			if exit.Fired() && human[exit.Event] == (command == "approve") {
				values = append(values, exit.Event)
			}
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func assignable(declared []flow.Declaration) (words []string) {
	for _, declaration := range declared {
		words = append(words, declaration.Name+"=")
	}
	return words
}
