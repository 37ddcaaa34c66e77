package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
	"github.com/flowgate/flowgate/cmd/internal/hosts/setup"
	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/text"
)

func (a *app) hookCommand() *cli.Command {
	return &cli.Command{
		Name:      "hook",
		Usage:     "answer one call of an agent's hook (the host runs this)",
		ArgsUsage: "HOST [EVENT]",
		Description: "The payload comes on standard input and the reply goes to standard output. It always\n" +
			"exits 0. HOST is one of " + strings.Join(hosts.Names(), ", ") + ".\n" +
			"FLOWGATE_DEBUG=FILE records each payload and reply.\n\n" +
			"Example:\n  flowgate hook claude --dry-run < stop.json",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "user", Usage: "act as a hook that is installed for all projects", DisableDefaultText: true},
			dryRunFlag(),
		},
		Action: func(c *cli.Context) error {
			if err := wantOperands(c, 1, 2); err != nil {
				return err
			}
			return a.hook(c.Args().Slice(), c.Bool("user"))
		},
	}
}

const maxPayloadMB = 128

// hook takes the host and, if given, the event.
func (a *app) hook(operands []string, forUser bool) (err error) {
	if os.Getenv("FLOWGATE") == "off" {
		return nil
	}
	record := hookRecord{Time: time.Now(), Args: operands}
	if path := os.Getenv("FLOWGATE_DEBUG"); path != "" {
		defer func() { record.appendTo(path, err) }()
	}
	if record.Payload, err = io.ReadAll(io.LimitReader(a.stdin, maxPayloadMB<<20+1)); err != nil {
		return fmt.Errorf("cannot read the payload: %w", err)
	}
	if len(record.Payload) > maxPayloadMB<<20 {
		// A host may take a broken pipe for a failed hook.
		_, _ = io.Copy(io.Discard, a.stdin)
		if record.Payload = nil; !forUser && !a.runner.InProject() {
			return nil
		}
		return fmt.Errorf("the payload is larger than the limit of %d MB, so this call was not checked", maxPayloadMB)
	}
	origin := sync.OnceValues(func() (hosts.Origin, bool) {
		return hosts.OriginOf(operands[0], firstOf(operands[1:]), record.Payload, os.Getenv)
	})
	if forUser {
		// Parsing says what is wrong with a payload whose origin is unknown.
		if from, isKnown := origin(); isKnown && setup.IsRepeat(from) {
			return nil
		} else if isKnown {
			// The host's notes lie with the state, so its place is chosen first.
			from.IsUserHook = true
			a.runner.ServeHook(from.HookCall)
		}
	}
	call, err := hosts.Parse(operands[0], firstOf(operands[1:]), record.Payload, hosts.Options{Getenv: os.Getenv, DryRun: a.runner.DryRun, ForUser: forUser})
	if err != nil && (forUser || a.runner.InProject()) {
		return err
	}
	var outcome engine.Outcome
	if call != nil {
		record.Event = &call.Event
		greeting := a.introduce(call, forUser, origin)
		if outcome, err = call.Answer(a.answerHook); err != nil {
			return err
		}
		relayed := a.relay(call.Event, record.Payload)
		outcome.ToAgent = strings.TrimSpace(outcome.ToAgent + "\n" + relayed.ToAgent)
		outcome.ToPerson = strings.TrimSpace(greeting + outcome.ToPerson + "\n" + relayed.ToPerson)
	}
	if a.runner.DryRun {
		// A hook's refusal is no failure of the command.
		_ = a.reportDryRun(outcome, "")
	} else if call != nil {
		record.Reply = string(call.Reply(outcome))
		_, _ = io.WriteString(a.stdout, record.Reply)
	}
	return nil
}

// introduce records that a project's own hooks run or, for a hook with --user, finds its time limit. It
// returns the plugin's greeting, if that is due.
func (a *app) introduce(call *hosts.Call, forUser bool, origin func() (hosts.Origin, bool)) (greeting string) {
	isPrompt := call.Event.Name == flow.Prompt
	if !forUser && (a.runner.DryRun || !isPrompt && call.Event.Name != flow.SessionStart) {
		return ""
	}
	switch from, isKnown := origin(); {
	case !isKnown:
	case !forUser:
		from.NoteOwnHooks()
	default:
		call.Patience = func() time.Duration { return setup.UserPatience(from) }
		if from.Plugin && isPrompt {
			return a.greetPlugin()
		}
	}
	return ""
}

func (a *app) answerHook(call runner.HookCall) (engine.Outcome, error) {
	a.runner.Progress = nil
	a.runner.ServeHook(call)
	typed := call.Event
	if typed.Name == flow.Prompt {
		typed.Text = slashCommand(typed.Text)
	}
	if args, ok := a.promptCommand(typed); ok && a.runner.InProject() {
		// A --dry-run in the prompt is the command's, and the hook still replies.
		defer func(dryRun bool) { a.runner.DryRun = dryRun }(a.runner.DryRun)
		return a.runPromptCommand(args)
	}
	result, err := a.runner.Hook(call)
	if err == nil {
		a.rehearse(call.Event, result.Outcome)
	}
	return result.Outcome, err
}

// hookFailed tells the person of a fault, in the host's own form of reply.
func (a *app) hookFailed(args []string, err error) {
	const mostBytes = 4000
	message := "flowgate: " + text.Clip(err.Error(), mostBytes)
	known := slices.IndexFunc(args, func(word string) bool { return slices.Contains(hosts.Names(), word) })
	if known >= 0 && !a.runner.DryRun {
		// Cursor has no such reply, which leaves stderr.
		if reply := hosts.Failure(args[known], message); len(reply) > 0 {
			_, _ = a.stdout.Write(reply)
			return
		}
	}
	fmt.Fprintln(a.stderr, message)
}
