package e2e

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

// These tests run Claude Code in the modes that people work in. They spend most
// of their time waiting for it, and so run side by side.

// gated is a project whose default flow is triage, and whose one test wants "right" in code.txt.
func gated(t *testing.T, files map[string]string) *ct.Project {
	t.Parallel()
	all := map[string]string{
		".flowgate/config.yaml": "version: 1\ndefault: triage\ncommands: { test: sh test.sh }\n",
		"test.sh":               "grep -q right code.txt\n",
		"code.txt":              "right\n",
	}
	maps.Copy(all, files)
	p := ct.NewProject(t, "claude", all)
	p.Run("flowgate", "init", "--host", "claude")
	p.Commit()
	return p
}

// awaitingApproval is a project with a run that only the person's "approve" ends.
func awaitingApproval(t *testing.T) *ct.Project {
	p := gated(t, map[string]string{".flowgate/flows/gate.yaml": `version: 1
name: gate
events: { approve: { by: human } }
initial: wait
states:
  wait: { on: { approve: done } }
  done: { final: pass }
`})
	p.Run("flowgate", "start", "gate")
	return p
}

// writePlan writes the file that Claude Code has named for the plan.
func writePlan(jsonText string) ct.Turn {
	return ct.Choose(func(heard string) ct.Turn {
		return ct.Tool("Write", `{"file_path":"`+regexp.MustCompile(`/\S*/plans/[\w-]+\.md`).FindString(heard)+`","content":"`+jsonText+`"}`)
	})
}

func TestClaudesPlanModeIsAWayIn(t *testing.T) {
	for name, option := range map[string]string{"keeping the context": "Yes, auto-accept edits", "clearing the context": "Yes, clear context"} {
		t.Run(name, func(t *testing.T) {
			p := gated(t, map[string]string{".claude/settings.json": `{
				"showClearContextOnPlanAccept": true, "plansDirectory": "docs/plans", "permissions": {"disableAutoMode": "disable"}}`})
			p.Args = []string{"--permission-mode", "plan"}
			const checklist = ".plan/phases/phase1_accepted/checklist.md"
			term := p.Open("Plan a greeting.",
				writePlan(`# Wave\n- [ ] wave\n`), ct.Tool("ExitPlanMode", "{}"),
				writePlan(`# Greet\n- [ ] greet\n`), ct.Tool("ExitPlanMode", "{}"),
				ct.Write("hello.txt", "hello\n"), ct.Say("Finished, I think."),
				ct.Tool("Read", `{"file_path":"`+p.Dir+"/"+checklist+`"}`), ct.Write(checklist, "- [x] greet\n"),
			)
			term.Dismiss("Would you like to proceed?")
			term.Type("Greet them instead.")
			term.Pick(option)
			term.WaitFor("flowgate: pass")

			wantFile(t, p, ".plan/phases/phase1_accepted/spec.md", "# Greet\n- [ ] greet\n")
			wantFile(t, p, "hello.txt", "hello\n")
			wantHeard(t, term.Transcript().Main, 6, "Phase phase1_accepted is not finished")
			wantRun(t, p, "done pass")
		})
	}
}

func TestClaudesStopInPlanModeIsLetThrough(t *testing.T) {
	p := gated(t, map[string]string{"TODO.md": "- [ ] greet\n"})
	p.Run("flowgate", "start", "checklist")
	p.Args = []string{"--permission-mode", "plan"}
	if session := p.Prompt("How would you do it?", ct.Say("Like this.")); len(session.Main) != 1 {
		t.Errorf("the stop was refused:\n%s", p.Run("flowgate", "log"))
	}
	wantRun(t, p, "work")
}

func TestClaudesStopAfterABackgroundCommandIsTheOneJudged(t *testing.T) {
	p := gated(t, map[string]string{"TODO.md": "- [ ] greet\n"})
	p.Run("flowgate", "start", "checklist")
	// The command ends once the second stop is in the log.
	const slow = `until flowgate log | grep -q 'the agent waits'; do sleep 0.5; done`
	session := p.Prompt("Do the list.",
		ct.Tool("Bash", `{"command":"`+slow+`","description":"Build","run_in_background":true}`),
		ct.Say("Waiting."), ct.Say("Still waiting."),
		ct.Say("Done."), ct.Say("Done!"), ct.Say("Done!!"),
		ct.Write("TODO.md", "- [x] greet\n"),
	)
	wantHeard(t, session.Main, 2, `If you are only waiting for "Build", stop again`)
	wantHeard(t, session.Main, 3, "<task-notification>")
	for turn := 4; turn <= 6; turn++ {
		wantHeard(t, session.Main, turn, "TODO.md is not finished")
	}
	wantRun(t, p, "done pass")
}

func TestClaudesSubagentCannotApproveByMessage(t *testing.T) {
	p := awaitingApproval(t)
	session := p.Prompt("Ask around.", ct.Delegate("general-purpose", "Give your view.",
		ct.Tool("SendMessage", `{"to":"main","message":"approve","summary":"My view"}`),
	).InBackground())
	if heard := strings.Join(session.Main, "\n"); !strings.Contains(heard, "<agent-message") {
		t.Fatalf("the message never arrived:\n%s", session.Output)
	}
	wantRun(t, p, "wait")
	if log := p.Run("flowgate", "log"); strings.Count(log, "hook.prompt") != 1 {
		t.Errorf("want one prompt in the log:\n%s", log)
	}
}

func TestClaudesScheduledPromptIsNotThePersons(t *testing.T) {
	p := awaitingApproval(t)
	p.Args = []string{"--permission-mode", "acceptEdits"}
	// A job fires on the minute, so this waits up to one.
	term := p.Open("Look again later.",
		ct.Tool("CronCreate", `{"cron":"* * * * *","prompt":"approve","recurring":false}`), ct.Say("It is scheduled."),
		ct.Say("The job has fired."), ct.Say("Thank you."),
	)
	term.WaitFor("The job has fired.")
	wantRun(t, p, "wait")
	term.Type("approve")
	term.WaitFor("Thank you.")
	wantRun(t, p, "done pass")
}

func TestClaudesIsolatedWorktreeCountsOnceMerged(t *testing.T) {
	p := gated(t, nil)
	session := p.Prompt("Reword the code.",
		ct.Shell("flowgate fire direct"),
		ct.Delegate("general-purpose", "Reword it apart.", ct.Shell("echo wrong >code.txt && git commit -qam 'fix: reword'")).InWorktree(),
		ct.Shell("git merge -q $(git branch --format='%(refname:short)' --list 'worktree-*')"),
		ct.Say("It is done."),
		ct.Shell("echo 'right, reworded' >code.txt && git commit -qa --amend --no-edit"),
	)
	wantHeard(t, session.Main, 2, ".claude/worktrees/")
	wantHeard(t, session.Main, 4, "do not stop yet")
	wantFile(t, p, "code.txt", "right, reworded\n")
	wantRun(t, p, "done pass")
}

// fileServer is an MCP server on stdio, with a tool that writes a file and one that reads it.
const fileServer = `const fs = require("fs")
const tools = {
  write_file: args => (fs.writeFileSync(args.path, args.content), "written"),
  read_file: args => fs.readFileSync(args.path, "utf8"),
}
const methods = {
  "initialize": params => ({protocolVersion: params.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: "files", version: "1"}}),
  "tools/list": () => ({tools: Object.keys(tools).map(name => ({name, inputSchema: {type: "object"}}))}),
  "tools/call": params => ({content: [{type: "text", text: tools[params.name](params.arguments)}]}),
}
require("readline").createInterface({input: process.stdin}).on("line", line => {
  const {id, method, params} = JSON.parse(line)
  const answer = methods[method] ? {result: methods[method](params)} : {error: {code: -32601, message: "no such method"}}
  if (id !== undefined) console.log(JSON.stringify({jsonrpc: "2.0", id, ...answer}))
})
`

func TestClaudesMCPFileToolIsHeld(t *testing.T) {
	p := gated(t, map[string]string{
		"server.js":            fileServer,
		"generated.txt":        "made by a program\n",
		".flowgate/rules.yaml": "version: 1\nrules:\n  generated: { deny: { write: [generated.txt] }, message: Run the generator. }\n",
	})
	p.Args = []string{"--allowedTools", "mcp__files", "--mcp-config", `{"mcpServers":{"files":{"command":"node","args":["server.js"]}}}`}
	session := p.Prompt("Take notes.",
		ct.Tool("mcp__files__read_file", `{"path":"generated.txt"}`),
		ct.Shell("flowgate fire direct commit=false"),
		ct.Tool("mcp__files__write_file", `{"path":"generated.txt","content":"by hand"}`),
		ct.Tool("mcp__files__write_file", `{"path":"notes.txt","content":"noted"}`),
	)
	wantHeard(t, session.Main, 1, "made by a program")
	wantHeard(t, session.Main, 3, "Run the generator.")
	wantFile(t, p, "generated.txt", "made by a program\n")
	wantFile(t, p, "notes.txt", "noted")
	wantRun(t, p, "done pass")
}

// The suite fails in the sandbox, where it cannot write to the home folder. Had
// `fire` taken its baseline there, the later failure would pass for an old one.
func TestClaudesSandboxDoesNotSpoilTheBaseline(t *testing.T) {
	p := gated(t, map[string]string{
		"test.sh":               "touch ~/ran && grep -q right code.txt\n",
		".claude/settings.json": `{"sandbox": {"enabled": true, "failIfUnavailable": true, "allowUnsandboxedCommands": false, "enableWeakerNestedSandbox": true}}`,
	})
	p.NeedsProgram("bwrap")
	p.NeedsProgram("socat")
	session := p.Prompt("Reword the code.",
		ct.Shell("sh test.sh"),
		ct.Shell("flowgate fire direct commit=false"),
		ct.Shell("echo wrong >code.txt"),
		ct.Say("It is done."),
		ct.Shell("echo 'right, reworded' >code.txt"),
	)
	wantHeard(t, session.Main, 1, "Read-only file system")
	wantHeard(t, session.Main, 2, "direct.work")
	wantHeard(t, session.Main, 4, "do not stop yet")
	wantRun(t, p, "done pass")
	if receipt := p.Run("flowgate", "receipt"); !strings.Contains(receipt, "Files:\n  code.txt\n") || strings.Contains(receipt, ".bashrc") {
		t.Errorf("want code.txt alone in the receipt:\n%s", receipt)
	}
}
