package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

// neverSetUp is a repository that knows nothing of flowgate. Its tests leave a mark in the home folder.
func neverSetUp(t *testing.T, host string) *ct.Project {
	return ct.NewProject(t, host, map[string]string{
		"Makefile":     "test:\n\ttouch ~/tested\n\tgrep -q right src/code.txt\n",
		"src/code.sh":  "echo one\n",
		"src/code.txt": "right\n",
	})
}

func wantUntouched(t *testing.T, p *ct.Project, changed string) {
	t.Helper()
	if got := strings.TrimSpace(p.Run("git", "status", "--porcelain", "--ignored")); got != changed {
		t.Errorf("git status shows %q, want %q", got, changed)
	}
}

func wantShownOnce(t *testing.T, session ct.Transcript, want string) {
	t.Helper()
	if shown := strings.Join(notices(session.Output), "\n"); strings.Count(shown, want) != 1 {
		t.Errorf("want the person to be shown %q once, in:\n%s", want, shown)
	}
}

func TestClaudeHasThePersonsHooksInASubfolder(t *testing.T) {
	p := neverSetUp(t, "claude")
	p.Run("flowgate", "init", "--user", "--host", "claude")
	p.Dir = filepath.Join(p.Dir, "src")

	session := p.Prompt("Change the code.",
		ct.Shell("git push --force"),
		ct.Shell("flowgate allow"),
		ct.Write("code.sh", "echo two\n"),
	)
	wantHeard(t, session.Main, 1, "This can overwrite what others pushed")
	wantHeard(t, session.Main, 2, "the person's command")
	wantShownOnce(t, session, "Tests were not run; send `flowgate allow`")
	if _, err := os.Stat(filepath.Join(p.Dir, "../../home/tested")); err == nil {
		t.Error("the tests ran before they were allowed")
	}

	wantShownOnce(t, p.Prompt("flowgate allow"), "test: make test")
	session = p.Prompt("Reword the text.",
		ct.Write("code.txt", "wrong\n"),
		ct.Say("It is done."),
		ct.Write("code.txt", "right, reworded\n"),
	)
	wantHeard(t, session.Main, 2, "do not stop yet")
	wantRun(t, p, "done pass")
	wantUntouched(t, p, "M src/code.sh\n M src/code.txt")
}

// The sandbox lets the agent's shell write in the project, and the state is not there.
func TestClaudeFiresFromItsSandboxUnderThePersonsHooks(t *testing.T) {
	p := neverSetUp(t, "claude")
	p.NeedsProgram("bwrap")
	p.NeedsProgram("socat")
	p.Run("flowgate", "init", "--user", "--host", "claude", "--flow", "triage")
	p.Run("flowgate", "allow")
	p.Args = []string{"--settings", `{"sandbox": {"enabled": true, "failIfUnavailable": true, "allowUnsandboxedCommands": false, "enableWeakerNestedSandbox": true}}`}

	session := p.Prompt("Change the code.",
		ct.Shell("flowgate fire direct commit=false"),
		ct.Write("src/code.sh", "echo two\n"),
	)
	wantHeard(t, session.Main, 1, "This shell cannot write the run's state")
	wantHeard(t, session.Main, 1, "classify -> direct")
	wantRun(t, p, "done pass")
}

func TestOtherHostsHaveThePersonsHooksAndCommands(t *testing.T) {
	for host, command := range map[string]string{
		"codex": "$flowgate-rules", "gemini": "/flowgate:rules", "copilot": "/flowgate-rules", "opencode": "", "qwen": "/flowgate:rules",
	} {
		t.Run(host, func(t *testing.T) {
			p := neverSetUp(t, host)
			p.Run("flowgate", "init", "--user", "--host", host)
			if command == "" {
				p.Args = []string{"--command", "flowgate-rules"}
			}
			session := p.Prompt(command+" AGENTS.md", ct.Shell("git push --force"), ct.Write("src/code.sh", "echo two\n"))
			if host == "copilot" {
				// Headless, it lists the skill and leaves it to the model to open.
				wantHeard(t, session.Main, 0, "Turn this project")
			} else {
				wantHeard(t, session.Main, 0, "Turn written instructions into rules")
			}
			wantHeard(t, session.Main, 1, "This can overwrite what others pushed")
			if receipt := p.Run("flowgate", "receipt"); !strings.Contains(receipt, "Tests were not run") {
				t.Errorf("the receipt hides that no test ran:\n%s", receipt)
			}
			wantUntouched(t, p, "M src/code.sh")
		})
	}
}

func installPlugin(t *testing.T, p *ct.Project) {
	t.Helper()
	marketplace := t.TempDir()
	if err := os.CopyFS(filepath.Join(marketplace, ".claude-plugin"), os.DirFS("../.claude-plugin")); err != nil {
		t.Fatal(err)
	}
	p.Manage("plugin", "marketplace", "add", marketplace)
	p.Manage("plugin", "install", "flowgate@flowgate")
}

func TestClaudePlugin(t *testing.T) {
	p := neverSetUp(t, "claude")
	installPlugin(t, p)

	session := p.Prompt("/flowgate:diagnose focus=tests",
		ct.Delegate("flowgate:researcher", "Audit the tests.", ct.Shell("git push --force")),
		ct.Shell(`flowgate ask "Which tests?"`),
	)
	wantShownOnce(t, session, "your config and rules are now in")
	wantHeard(t, session.Main, 0, "Started run diagnose-")
	wantHeard(t, session.Main, 0, "The person's words: focus=tests")
	wantHeard(t, session.Subagent, 1, "This can overwrite what others pushed")
	if log := p.Run("flowgate", "log", "--format", "json"); !strings.Contains(log, `"researcher"`) {
		t.Errorf("the flow did not know the plugin's agent by its own name:\n%s", log)
	}
	if report := p.Run("flowgate", "doctor"); !strings.Contains(report, "the plugin is turned on") {
		t.Errorf("doctor does not know of the plugin:\n%s", report)
	}
	p.Run("flowgate", "abort")
	wantUntouched(t, p, "!! .se/") // The flow's own folder, for its report.

	// With hooks in three places, the project's answer, and need no allowance.
	p.Run("flowgate", "init", "--user", "--host", "claude")
	p.Run("flowgate", "init", "--host", "claude")
	p.Run("flowgate", "allow", "--remove")
	p.Commit()
	p.NewSession()
	session = p.Prompt("Change the code.", ct.Write("src/code.sh", "echo two\n"))
	if got := strings.Count(session.Main[0], "Work as usual"); got != 1 {
		t.Errorf("the model got its instructions %d times", got)
	}
	wantShownOnce(t, session, "flowgate: pass. 1 file; the tests pass")
}

func TestClaudePluginExplainsAMissingProgramOnce(t *testing.T) {
	p := neverSetUp(t, "claude")
	installPlugin(t, p)
	p.Uninstall()
	output := p.Prompt("Change the code.", ct.Write("src/code.sh", "echo two\n")).Output + p.Prompt("Thanks.").Output
	wantFile(t, p, "src/code.sh", "echo two\n")
	// Headless, what a session's first hook says is only in the hook's own record.
	var said []string
	for line := range strings.Lines(output) {
		var hook struct{ Subtype, Output, Outcome string }
		if json.Unmarshal([]byte(line), &hook) == nil && hook.Subtype == "hook_response" && (hook.Output != "" || hook.Outcome != "success") {
			said = append(said, hook.Output)
		}
	}
	if len(said) != 1 || !strings.Contains(said[0], "not on PATH") {
		t.Errorf("want one explanation and no failure, but the hooks said %q", said)
	}
}

func TestClaudeHasInitsSlashCommands(t *testing.T) {
	p := neverSetUp(t, "claude")
	p.Run("flowgate", "init", "--host", "claude")
	wantHeard(t, p.Prompt("/flowgate:rules AGENTS.md").Main, 0, "The person's words: AGENTS.md")
}

func TestClaudesRunOutlivesItsWorktree(t *testing.T) {
	p := neverSetUp(t, "claude")
	p.Run("flowgate", "init", "--host", "claude")
	p.Commit()
	p.Args = []string{"--worktree", "feature"}
	wantShownOnce(t, p.Prompt("Change the code.", ct.Shell("echo 'echo two' >src/code.sh")), "1 file")
	p.Run("git", "worktree", "remove", "--force", "--force", ".claude/worktrees/feature")
	if receipt := p.Run("flowgate", "receipt"); !strings.Contains(receipt, "src/code.sh") {
		t.Errorf("the receipt is not that of the worktree's run:\n%s", receipt)
	}
}
