// Package cli is flowgate's command line, and all that it prints.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/actions"
	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/cmd/internal/hosts/setup"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/flows"
	"github.com/flowgate/flowgate/guards"
	"github.com/flowgate/flowgate/internal/release"
	"github.com/flowgate/flowgate/internal/text"
)

// The exit codes.
const (
	exitDone    = 0
	exitRefused = 1
	exitUsage   = 2
)

// errRefused ends a command with exit code 1. It has already said why.
var errRefused = errors.New("refused")

// workCommand starts the process in which a configured command runs.
const workCommand = "__work"

// app is one use of the command line.
type app struct {
	stdin  io.Reader
	stdout io.Writer
	stderr io.Writer
	// runner knows the folder, the session, --run and --dry-run.
	runner *runner.Runner

	progressShown bool
}

// Main runs flowgate with its arguments and an embedder's library, and returns the exit code.
func Main(args []string, extra flow.Library) int {
	if len(args) == 2 && args[0] == workCommand {
		return runner.Work(args[1])
	}
	growStack(false)
	a := &app{stdin: os.Stdin, stdout: escaping{os.Stdout}, stderr: escaping{os.Stderr}}
	a.runner = a.newRunner(extra)
	if firstOf(args) == completeCommand {
		return a.complete(args[1:])
	}
	return a.run(args)
}

func (a *app) newRunner(extra flow.Library) *runner.Runner {
	// agentPatience stays under the two minutes that a host gives a shell call.
	const agentPatience = 100 * time.Second
	r := &runner.Runner{
		Library: sync.OnceValue(func() *flow.Library {
			// Of two with one name, a library uses the first.
			return &flow.Library{
				Functions: slices.Concat(extra.Functions, guards.Functions()),
				Actions:   slices.Concat(extra.Actions, actions.All()),
				Settings:  slices.Concat(extra.Settings, hosts.Settings(), setup.UserSettings),
			}
		}),
		Builtin:      flows.Builtin(),
		Session:      hosts.Session(os.Getenv),
		Progress:     a.showProgress,
		HasUserHooks: sync.OnceValue(setup.IsInstalledForUser),
	}
	if r.Session != "" {
		r.Patience = func() time.Duration { return agentPatience }
	}
	if config, err := os.UserConfigDir(); err == nil {
		r.UserDir = filepath.Join(config, "flowgate")
	}
	if cache, err := os.UserCacheDir(); err == nil {
		r.CacheDir = filepath.Join(cache, "flowgate")
	}
	if self, err := os.Executable(); err == nil {
		r.Worker = []string{self, workCommand}
	}
	return r
}

func (a *app) commands() []*cli.Command {
	return slices.Concat(
		inCategory("Set up", a.initCommand(), a.allowCommand(), a.doctorCommand(), a.completionCommand()),
		inCategory("Run a flow", a.startCommand(), a.statusCommand(), a.fireCommand(), a.approveCommand(), a.askCommand(),
			a.receiptCommand(), a.logCommand(), a.viewCommand(), a.runsCommand(), a.evalCommand(), a.hookCommand()),
		inCategory("Rules", a.checkCommand()),
		inCategory("Look back", a.replayCommand(), a.statsCommand()),
		inCategory("Step in", a.pauseCommand(), a.resumeCommand(), a.gotoCommand(), a.reloadCommand(), a.abortCommand(), a.pruneCommand()),
		inCategory("Write a flow", a.listCommand(), a.showCommand(), a.ejectCommand(), a.validateCommand(), a.schemaCommand(),
			a.simulateCommand(), a.graphCommand()),
	)
}

func inCategory(name string, commands ...*cli.Command) []*cli.Command {
	for _, command := range commands {
		command.Category = name
	}
	return commands
}

func (a *app) run(args []string) (code int) {
	name := firstOf(args)
	defer func() {
		if fault := recover(); fault != nil {
			code = a.exit(name, args, fmt.Errorf("internal error; please report it: %v\n%s", fault, debug.Stack()))
		}
	}()
	// The call that hosts make twice for every tool has no flag to parse.
	if name == "hook" {
		operands := slices.DeleteFunc(slices.Clone(args[1:]), func(word string) bool { return word == setup.UserFlag })
		if (len(operands) == 1 || len(operands) == 2) && !slices.ContainsFunc(operands, isFlag) {
			if a.runner.Dir, _ = os.Getwd(); a.runner.Dir != "" {
				return a.exit(name, args, a.hook(operands, len(operands) < len(args)-1))
			}
		}
	}
	if a.runner.Dir == "" && a.runner.Session != "" && isRelayed(args) {
		a.runner.Dir, _ = os.Getwd()
		if a.runner.ServeCommand(); a.runner.CannotWriteState() {
			// The move has not been made, so nothing that waits for it in the line may go ahead.
			a.printTicket(args)
			return exitRefused
		}
	}
	program := a.program()
	args, name = normalize(program, args)
	return a.exit(name, args, program.Run(append([]string{"flowgate"}, args...)))
}

func (a *app) program() *cli.App {
	program := &cli.App{
		Name:  "flowgate",
		Usage: "hold a coding agent to a process written in YAML",
		Description: "Example:\n  flowgate init              # install the hooks in this project\n" +
			"  flowgate start checklist   # the next session may not stop until TODO.md is ticked",
		Version:                   release.Program(),
		Commands:                  a.commands(),
		Flags:                     globalFlags(),
		Reader:                    a.stdin,
		Writer:                    a.stdout,
		ErrWriter:                 a.stderr,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              usageError,
		Action:                    unknownCommand,
	}
	for _, command := range program.Commands {
		command.Flags = append(command.Flags, globalFlags()...)
		command.HideHelpCommand, command.OnUsageError, command.Before = true, usageError, a.applyFlags
	}
	return program
}

func globalFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "C", Usage: "act as if started in `DIR`"},
		&cli.StringFlag{Name: "run", Usage: "act on the run with this `ID`"},
	}
}

// dryRunFlag is for every command that changes something.
func dryRunFlag() cli.Flag {
	return &cli.BoolFlag{Name: "dry-run", Usage: "say what would happen; change nothing and run nothing", DisableDefaultText: true}
}

func (a *app) applyFlags(c *cli.Context) error {
	r := a.runner
	r.RunID, r.DryRun = c.String("run"), r.DryRun || c.Bool("dry-run")
	if c.Command.Name != "hook" {
		defer r.ServeCommand()
	}
	if r.Dir != "" && !c.IsSet("C") {
		return nil
	}
	dir, err := filepath.Abs(c.String("C"))
	if err != nil {
		return err
	}
	if r.Dir = dir; c.IsSet("C") {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("-C %s: there is no such folder", c.String("C"))
		}
	}
	return nil
}

// path makes a file argument absolute, from the folder that -C names.
func (a *app) path(argument string) string {
	if filepath.IsAbs(argument) {
		return argument
	}
	return filepath.Join(a.runner.Dir, argument)
}

// flowOperand leaves a flow's name as it is, and makes a path absolute.
func (a *app) flowOperand(operand string) string {
	if flow.IsPath(operand) {
		return a.path(operand)
	}
	return operand
}

func unknownCommand(c *cli.Context) error {
	if !c.Args().Present() {
		return cli.ShowAppHelp(c)
	}
	var names []string
	for _, command := range c.App.VisibleCommands() {
		names = append(names, command.Name)
	}
	if nearest := text.Nearest(c.Args().First(), names); nearest != "" {
		return fmt.Errorf("there is no command %q; did you mean %q?", c.Args().First(), nearest)
	}
	return fmt.Errorf("there is no command %q; see `flowgate --help`", c.Args().First())
}

// exit reports how a command ended. A hook always ends with 0, since a host
// reads any other code as a refusal.
func (a *app) exit(command string, args []string, err error) int {
	switch {
	case err == nil:
		return exitDone
	case command == "hook":
		a.hookFailed(args, err)
		return exitDone
	case errors.Is(err, errRefused):
		return exitRefused
	}
	fmt.Fprintln(a.stderr, "flowgate: "+err.Error())
	if errors.Is(err, runner.ErrNoRun) {
		return exitRefused
	}
	return exitUsage
}
