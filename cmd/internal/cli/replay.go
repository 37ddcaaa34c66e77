package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/cmd/internal/replay"
	"github.com/flowgate/flowgate/cmd/internal/stats"
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/sessionlog"
)

func (a *app) replayCommand() *cli.Command {
	return &cli.Command{
		Name:      "replay",
		Usage:     "show what today's rules and flow would have refused in past sessions",
		ArgsUsage: "[PATH]...",
		Description: "It plays the logs of Claude Code and Codex: this project's, or the files and folders named.\n" +
			"It runs nothing and changes nothing.\n\n" +
			"Example:\n  flowgate replay --flow triage",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "flow", Usage: "play with `FLOW` as the default flow; none leaves only the rules"},
			&cli.UintFlag{Name: "examples", Value: 3, Usage: "show at most `N` examples for each rule"},
			jsonFlag(),
		},
		Action: a.replay,
	}
}

// replayJSON is the report with what it was made from.
type replayJSON struct {
	// Flow is empty for none, and Rules counts the standing rules and the flow's own.
	Flow  string `json:"flow"`
	Rules int    `json:"rules"`
	// Silent names the rules, other than built-in ones, that never fired.
	Silent []string `json:"silent_rules"`
	replay.Report

	builtIn int
}

func (a *app) replay(c *cli.Context) error {
	setup, err := a.replaySetup(c.String("flow"))
	if err != nil {
		return err
	}
	if err := setup.Check(); err != nil {
		return err
	}
	setup.Examples = int(min(c.Uint("examples"), 1<<20))
	sessions, skipped, err := a.findLogs(c.Args().Slice(), setup.Folders)
	if err != nil {
		return err
	}
	// A replay has a small heap and makes much garbage, so at the default setting the collector would run all
	// the time.
	debug.SetGCPercent(300)
	report := replayJSON{Report: setup.Play(sessions)}
	a.clearProgress()
	report.Skipped = append(report.Skipped, skipped...)
	if report.countRules(setup.Rules, setup.Flow); setup.Flow != nil {
		report.Flow = setup.Flow.Root
	}
	if c.Bool("json") {
		return a.printJSON(report)
	}
	a.printReplay(report)
	return nil
}

// countRules leaves out those that are off. A standing rule takes the place of a flow's own of that name.
func (r *replayJSON) countRules(programs ...*flow.Program) {
	r.Silent = []string{}
	met := map[string]bool{}
	for _, program := range programs {
		if program == nil {
			continue
		}
		for _, rule := range program.Flow(program.Root).Rules {
			isRepeat := met[rule.Name]
			if met[rule.Name] = true; isRepeat || rule.Mode == flow.Off {
				continue
			}
			fired := func(gate replay.Gate) bool { return gate.Kind == stats.Rule && gate.Name == rule.Name }
			if r.Rules++; strings.HasPrefix(rule.Pos.File, "<") {
				r.builtIn++
			} else if !slices.ContainsFunc(r.Gates, fired) {
				r.Silent = append(r.Silent, rule.Name)
			}
		}
	}
}

// replaySetup loads today's rules and flow. A project with neither gets what `init` would give it.
func (a *app) replaySetup(flowName string) (*replay.Setup, error) {
	loader, root := a.runner.Loader(), a.runner.Root()
	setup := &replay.Setup{
		Files: a.runner.ProjectFiles(), Folders: []string{root},
		PromptCommand: a.promptedEvent, ShellCommand: a.agentsEvent, Load: a.flowsByName(), Progress: a.replayProgress(),
	}
	if resolved, err := filepath.EvalSymlinks(root); err == nil && resolved != root {
		setup.Folders = append(setup.Folders, resolved)
	}
	config, err := loader.Config()
	if err != nil {
		return nil, err
	}
	rules, err := loader.Rules()
	if err != nil {
		return nil, err
	}
	if rules != nil && len(rules.Flow(rules.Root).RuleFiles) > 0 {
		setup.Rules = rules
	} else if config.Default == "" {
		asInitialized := loader
		config.Default, asInitialized.Committed = "everyday", onlyGuardrails{}
		if setup.Rules, err = asInitialized.Rules(); err != nil {
			return nil, err
		}
		setup.Rules.Config = config
	}
	if flowName = cmp.Or(flowName, config.Default, "none"); flowName != "none" {
		setup.Flow, err = loader.Load(a.flowOperand(flowName))
	}
	return setup, err
}

// onlyGuardrails is a project with one file, whose rules are the guardrails.
type onlyGuardrails struct{}

func (onlyGuardrails) Open(name string) (fs.File, error) {
	if name != flow.RulesFile {
		return nil, fs.ErrNotExist
	}
	return textFile{io.NopCloser(strings.NewReader("include: [guardrails]\n"))}, nil
}

type textFile struct{ io.ReadCloser }

func (textFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

// findLogs fails if it finds no session, so that an empty report never passes for a clean one.
func (a *app) findLogs(operands, folders []string) (sessions []sessionlog.Session, skipped []sessionlog.Skipped, err error) {
	problem := "there is no log of a Claude Code or Codex session in " + strings.Join(operands, ", ")
	if len(operands) > 0 {
		paths := make([]string, len(operands))
		for i, operand := range operands {
			paths[i] = a.path(operand)
		}
		sessions, skipped, err = sessionlog.Open(paths)
	} else {
		home, _ := os.UserHomeDir() // Without one, the two variables may still tell.
		homes := sessionlog.Homes{
			Claude: cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude")),
			Codex:  cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")),
		}
		sessions, skipped = homes.Find(folders...)
		sessions = slices.DeleteFunc(sessions, func(s sessionlog.Session) bool { return isOtherProject(s.Dir, folders) })
		problem = fmt.Sprintf("neither %s nor %s has the log of a session in %s; name files or folders, as in `flowgate replay PATH`", homes.Claude, homes.Codex, folders[0])
	}
	if err == nil && len(sessions) == 0 {
		err = errors.New(strings.Join(append([]string{problem}, describeSkipped(skipped)...), "\n  "))
	}
	return sessions, skipped, err
}

// isOtherProject reports whether a folder below this project lies in one of its own: one that
// is set up or, if this one is not, any repository. Claude Code's worktrees are this project's.
func isOtherProject(dir string, own []string) bool {
	has := func(folder, name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
	dir, _, _ = strings.Cut(dir, filepath.FromSlash("/.claude/worktrees/"))
	for dir = filepath.Clean(dir); !slices.Contains(own, dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if has(dir, ".flowgate") || gitdir.IsTop(dir) && !has(own[0], ".flowgate") {
			return true
		}
	}
	return false
}

// replayProgress rewrites one line on a terminal. Elsewhere it adds lines, ever more seldom.
func (a *app) replayProgress() func(read, total int64) {
	const megabyte = 1e6
	inTerminal, pause := isTerminal(a.stderr), 5*time.Second
	if inTerminal {
		pause = time.Second / 10
	}
	last := time.Now()
	return func(read, total int64) {
		if time.Since(last) < pause {
			return
		}
		last = time.Now()
		line := fmt.Sprintf("replaying: %.0f of %.0f MB", float64(min(read, total))/megabyte, float64(total)/megabyte)
		if a.progressShown = inTerminal; inTerminal {
			fmt.Fprint(unescaped(a.stderr), "\r\x1b[K"+line+"\r")
		} else {
			fmt.Fprintln(a.stderr, line)
			pause *= 2
		}
	}
}

// flowsByName loads each flow once. A log names no file to read.
func (a *app) flowsByName() func(name string) *flow.Program {
	loaded := map[string]*flow.Program{}
	return func(name string) *flow.Program {
		if loader := a.runner.Loader(); loaded[name] == nil && slices.Contains(loader.Names(), name) {
			loaded[name], _ = loader.Load(name) // The real command would have failed too.
		}
		return loaded[name]
	}
}

func (a *app) promptedEvent(prompt engine.Event) (engine.Event, bool) {
	args, ok := a.promptCommand(prompt)
	if !ok {
		return engine.Event{}, false
	}
	return commandEvent(args), true
}

func (a *app) agentsEvent(args []string) engine.Event {
	if !slices.Contains([]string{"fire", "ask", "start", "resume"}, firstOf(args)) {
		return engine.Event{}
	}
	return commandEvent(args)
}

// commandEvent gives the event that a flowgate command sends to the session's
// own run. One with a flag, which may be a dry run or aimed elsewhere, sends none.
func commandEvent(args []string) engine.Event {
	if slices.ContainsFunc(args, isFlag) {
		return engine.Event{}
	}
	operands := args[1:]
	data, _ := assignments(slices.DeleteFunc(slices.Clone(operands), func(word string) bool { return !isAssignment(word) }))
	name := firstOf(slices.DeleteFunc(slices.Clone(operands), isAssignment))
	switch command := args[0]; {
	case command == "ask":
		return engine.Event{Name: engine.RunAsk, Text: strings.Join(operands, " ")}
	case slices.Contains([]string{"start", "goto", "pause", "resume", "abort"}, command):
		return engine.Event{Name: flow.RunPrefix + command, Text: name, Data: data}
	case (command == "fire" || command == "approve") && checkFired(name) == nil:
		return engine.Event{Name: name, Data: data, Human: command == "approve"}
	}
	return engine.Event{}
}
