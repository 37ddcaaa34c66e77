package cli

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// A host's sandbox lets the agent's shell write only in the project, and the state
// may lie elsewhere. The command then prints a ticket, and the hook after the call
// carries it out. The hook takes the words from the shell line, which was judged
// before the call, so a ticket in some other output starts nothing.

// isRelayed picks the agent's commands that write state. A flag or a path could reach beyond the session's project.
func isRelayed(args []string) bool {
	if len(args) == 0 || !slices.Contains([]string{"fire", "ask", "start", "resume"}, args[0]) {
		return false
	}
	return !slices.ContainsFunc(args, isFlag) && (args[0] != "start" || len(args) > 1 && !flow.IsPath(args[1]))
}

func ticket(args []string) string {
	return fmt.Sprintf("flowgate-ticket-%08x", crc32.ChecksumIEEE([]byte(strings.Join(args, "\x00"))))
}

func (a *app) printTicket(args []string) {
	fmt.Fprintf(a.stdout, "flowgate: not done yet. This shell cannot write the run's state, so the hook carries out the command after this call, and tells you what came of it.\n"+
		"If it tells you nothing, send the command again by itself, in plain words. (%s)\n", ticket(args))
}

// relay carries out the commands of a finished shell call whose tickets are in the hook's payload.
func (a *app) relay(event engine.Event, payload []byte) (outcome engine.Outcome) {
	const mostBytes = 9000
	if event.Name != flow.AfterTool || !strings.Contains(event.Command, "flowgate") || a.runner.DryRun {
		return outcome
	}
	for _, call := range shell.Dialect(event.Shell).Parse(event.Command, nil).Calls {
		if call.Program() != "flowgate" || !isRelayed(call.Words[1:]) || !bytes.Contains(payload, []byte(ticket(call.Words[1:]))) {
			continue
		}
		var printed transcript
		command := &app{stdin: strings.NewReader(""), stdout: &printed, stderr: &printed, runner: a.runner}
		code := command.run(call.Words[1:])
		outcome.ToAgent += fmt.Sprintf("flowgate: `flowgate %s` has now run, with exit code %d. It printed:\n%s\n",
			call.Words[1], code, text.ClipMiddle(strings.TrimSpace(printed.agent.String()), mostBytes))
		if code == exitDone {
			outcome.ToPerson += "flowgate: " + text.ClipMiddle(printed.person.String(), mostBytes)
		}
	}
	return outcome
}
