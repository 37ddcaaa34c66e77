package e2e

import (
	"strings"
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

const deskFlow = `version: 1
name: desk
initial: open
states:
  open:
    instructions: Keep the desk tidy.
    stop: block
    confirm: { write: [safe.txt] }
    on:
      close: { do: [run: git commit -q --allow-empty -m Close], to: closed }
  closed: { final: pass }
`

func deskProject(t *testing.T, host string) *ct.Project {
	p := ct.NewProject(t, host, map[string]string{".flowgate/flows/desk.yaml": deskFlow})
	p.Run("flowgate", "init", "--host", host, "--flow", "none")
	p.Commit()
	return p
}

// A fired event finds its own session's run among several, and its commit is
// not stopped by a sandbox. With nobody to ask, confirm denies.
func TestFireFromTheAgentsShell(t *testing.T) {
	onEachHost(t, func(t *testing.T, host string) {
		p := deskProject(t, host)
		p.Prompt("flowgate start desk", ct.Shell("flowgate ask 'Which desk?'"))
		p.NewSession()
		second := p.Prompt("flowgate start desk", ct.Write("safe.txt", "x\n"), ct.Shell("flowgate fire close"))
		wantHeard(t, second.Main, 0, "Keep the desk tidy.")
		wantHeard(t, second.Main, 1, "safe.txt")
		wantFile(t, p, "safe.txt", "")
		runs := strings.Split(p.Run("flowgate", "runs"), "\n")
		if len(runs) != 4 || !strings.Contains(runs[1], "desk.open") || !strings.Contains(runs[2], "desk.closed") {
			t.Errorf("want the first run open and the second closed:\n%s\n%.2000s", strings.Join(runs, "\n"), second.Main[2])
		}
		if subject := p.Run("git", "log", "-1", "--format=%s"); subject != "Close\n" {
			t.Errorf("the last commit is %q", subject)
		}
	})
}

func TestClaudeMayFireUnaskedAndNoMore(t *testing.T) {
	p := deskProject(t, "claude")
	p.AsksForShell = true
	p.Run("flowgate", "start", "desk")
	p.Prompt("Tidy up.", ct.Shell("git tag asked"), ct.Shell("flowgate fire close"))
	wantRun(t, p, "closed pass")
	if tags := p.Run("git", "tag"); tags != "" {
		t.Errorf("another command ran unasked, and made the tag %s", tags)
	}
}

func TestCodexSaysHowToFireOutsideItsSandbox(t *testing.T) {
	p := deskProject(t, "codex")
	p.Run("flowgate", "start", "desk")
	session := p.Prompt("Tidy up.", ct.Shell("flowgate fire close 2>&1 | tail -n $((4+5))"), ct.Shell("flowgate fire close"))
	wantHeard(t, session.Main, 1, "Run it again as a line of its own")
	wantRun(t, p, "closed pass")
}

func TestWaitingForASubagentIsNoStop(t *testing.T) {
	for _, host := range []string{"claude", "codex", "copilot", "qwen"} {
		t.Run(host, func(t *testing.T) {
			p := deskProject(t, host)
			p.Run("flowgate", "start", "desk")
			// The subagent outlasts the stop by waiting for it to reach the hook.
			p.Env = []string{"FLOWGATE_DEBUG=" + p.Dir + "/calls.log"}
			wait := ct.Shell("until grep -q 'Stop\"' calls.log; do sleep 0.1; done; sleep 1")
			p.Prompt("Tidy up.",
				ct.Delegate("verifier", "Look under the desk.", wait, ct.Say("Dust.")).InBackground(),
				ct.Say("Waiting."),
				ct.Shell("flowgate fire close"),
			)
			if calls := p.ReadFile("calls.log"); !strings.Contains(calls, `Stop"`) || strings.Contains(calls, `\"block\"`) {
				t.Errorf("want a stop, and none blocked:\n%s", p.Run("flowgate", "log"))
			}
		})
	}
}

func TestInstructionsFollowACompaction(t *testing.T) {
	p := deskProject(t, "claude")
	p.Run("flowgate", "start", "desk")
	p.Prompt("Tidy up.", ct.Shell("flowgate ask 'Which desk?'"))
	output := p.Prompt("/compact").Output
	if _, after, _ := strings.Cut(output, "SessionStart:compact"); !strings.Contains(after, "Keep the desk tidy.") {
		t.Errorf("no instructions after the compaction:\n%s", output)
	}
}

func TestTeammateWithoutFlowgateIsNotLockedOut(t *testing.T) {
	onEachHost(t, func(t *testing.T, host string) {
		p := deskProject(t, host)
		p.Run("flowgate", "init", "--host", "claude", "--flow", "desk")
		p.Uninstall()
		p.Prompt("Tidy up.", ct.Write("safe.txt", "x\n"))
		wantFile(t, p, "safe.txt", "x\n")
	})
}

func TestGeminisDeniedSubagentLendsNobodyItsName(t *testing.T) {
	files := example(t, "ship")
	files[".gemini/settings.json"] = `{"hooks": {"BeforeTool": [{"matcher": "invoke_agent",
		"hooks": [{"type": "command", "command": "echo No subagents. >&2; exit 2"}]}]}}`
	p := ct.NewProject(t, "gemini", files)
	p.Run("flowgate", "init", "--host", "gemini", "--flow", "ship")
	session := p.Prompt("Ship it.", ct.Delegate("verifier", "Review."), ct.Write("out/review.json", "{}"), ct.Shell("flowgate ask Why"))
	wantHeard(t, session.Main, 1, "No subagents.")
	wantFile(t, p, "out/review.json", "")
}

func TestAFailedCommandIsKnownAsOne(t *testing.T) {
	onEachHost(t, func(t *testing.T, host string) {
		p := ct.NewProject(t, host, map[string]string{".flowgate/flows/luck.yaml": `version: 1
name: luck
initial: trying
states:
  trying:
    on: { hook.after_tool: [{ if: event.failed, to: failing }] }
  failing:
    on: { hook.after_tool: [{ if: not event.failed, to: done }] }
  done: { final: pass }
`})
		p.Run("flowgate", "init", "--host", host, "--flow", "luck")
		p.Prompt("Try.", ct.Shell("git checkout -q nowhere"), ct.Shell("git status"))
		wantRun(t, p, "done pass")
	})
}

// The person's hooks stand aside for the project's, and the agent needs no leave to fire.
func TestASlashCommandCountsOnceBesideThePersonsHooks(t *testing.T) {
	for host, command := range map[string]string{"opencode": "desk", "qwen": "/flowgate:start desk"} {
		t.Run(host, func(t *testing.T) {
			p := deskProject(t, host)
			p.Run("flowgate", "init", "--user", "--host", host)
			if p.AsksForShell = true; host == "opencode" {
				p.Args = []string{"--command", "flowgate-start"}
				// It would load such a copy from a project around this one too.
				p.WriteFile(".opencode/plugin/copy.js", p.ReadFile(".opencode/plugins/flowgate.js"))
			}
			session := p.Prompt(command, ct.Shell("flowgate fire close"), ct.Shell("git tag asked"))
			wantHeard(t, session.Main, 0, "The person's words: desk")
			if got := strings.Count(session.Main[0], "that prompt was a command"); got != 1 {
				t.Errorf("the model heard of the command %d times:\n%s", got, session.Output)
			}
			wantRun(t, p, "closed pass")
			if host == "qwen" && p.Run("git", "tag") != "" {
				t.Error("another command ran unasked")
			}
		})
	}
}
