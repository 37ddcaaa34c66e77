package clitest

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// agent plays Claude Code in a script.
type agent struct {
	ts       *testscript.TestScript
	session  string
	subagent string
	// extra is a JSON object whose members are added to each payload.
	extra string
	// replies is what the hooks and commands of one verb said.
	replies strings.Builder
}

type payload struct {
	Session   string     `json:"session_id"`
	Cwd       string     `json:"cwd"`
	Event     string     `json:"hook_event_name"`
	AgentID   string     `json:"agent_id,omitempty"`
	AgentType string     `json:"agent_type,omitempty"`
	Source    string     `json:"source,omitempty"`
	Reason    string     `json:"reason,omitempty"`
	Prompt    string     `json:"prompt,omitempty"`
	Tool      string     `json:"tool_name,omitempty"`
	Input     *toolInput `json:"tool_input,omitempty"`
}

type toolInput struct {
	Path    string `json:"file_path,omitempty"`
	Content string `json:"content,omitempty"`
	Command string `json:"command,omitempty"`
	Plan    string `json:"plan,omitempty"`
}

type reply struct {
	Decision string `json:"decision"`
	Reason   string `json:"reason"`
	Message  string `json:"systemMessage"`
	Specific struct {
		Permission string `json:"permissionDecision"`
		Reason     string `json:"permissionDecisionReason"`
		Context    string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
}

func newAgent(ts *testscript.TestScript, args []string) (a *agent, operand func(int) string) {
	a = &agent{ts: ts}
	flags := flag.NewFlagSet("hook", flag.ContinueOnError)
	flags.StringVar(&a.session, "session", "one", "")
	flags.StringVar(&a.subagent, "agent", "", "")
	flags.StringVar(&a.extra, "with", "{}", "")
	ts.Check(flags.Parse(args))
	return a, flags.Arg
}

// send calls the hook, and reports whether it let the event pass.
func (a *agent) send(call payload) bool {
	ts := a.ts
	call.Session, call.Cwd = a.session, ts.MkAbs(".")
	if a.subagent != "" {
		call.AgentID, call.AgentType = "a1", a.subagent
	}
	data, err := json.Marshal(call)
	ts.Check(err)
	var members map[string]json.RawMessage
	ts.Check(errors.Join(json.Unmarshal(data, &members), json.Unmarshal([]byte(a.extra), &members)))
	data, err = json.Marshal(members)
	ts.Check(err)
	file := filepath.Join(ts.Getenv("HOME"), "payload.json")
	ts.Check(os.WriteFile(file, data, 0o644))
	ts.Check(ts.Exec("sh", "-c", `exec flowgate hook claude $HOOK_FLAGS <"$0"`, file))
	if stderr := ts.ReadFile("stderr"); stderr != "" {
		ts.Fatalf("the hook wrote to stderr")
	}
	var answer reply
	if stdout := ts.ReadFile("stdout"); stdout != "" {
		ts.Check(json.Unmarshal([]byte(stdout), &answer))
	}
	for _, part := range [][2]string{
		{answer.Decision, answer.Reason}, {answer.Specific.Permission, answer.Specific.Reason},
		{"context", answer.Specific.Context}, {"person", answer.Message},
	} {
		if part[1] != "" {
			fmt.Fprintf(&a.replies, "%s: %s\n", part[0], part[1])
		}
	}
	return answer.Decision == "" && answer.Specific.Permission == ""
}

// finish makes the replies the verb's output.
func (a *agent) finish() { fmt.Fprint(a.ts.Stdout(), a.replies.String()) }

func hook(ts *testscript.TestScript, _ bool, args []string) {
	a, operand := newAgent(ts, args)
	defer a.finish()
	subject := operand(1)
	call, known := map[string]payload{
		"start":          {Event: "SessionStart", Source: subject},
		"end":            {Event: "SessionEnd", Reason: subject},
		"prompt":         {Event: "UserPromptSubmit", Prompt: withNewLines(subject)},
		"stop":           {Event: "Stop"},
		"subagent-start": {Event: "SubagentStart"},
		"subagent-stop":  {Event: "SubagentStop"},
		"read":           {Event: "PreToolUse", Tool: "Read", Input: &toolInput{Path: ts.MkAbs(subject)}},
		"write":          {Event: "PreToolUse", Tool: "Write", Input: &toolInput{Path: ts.MkAbs(subject)}},
		"shell":          {Event: "PreToolUse", Tool: "Bash", Input: &toolInput{Command: subject}},
		"show-plan":      {Event: "PreToolUse", Tool: "ExitPlanMode", Input: &toolInput{Plan: withNewLines(subject)}},
		"accept-plan":    {Event: "PostToolUse", Tool: "ExitPlanMode", Input: &toolInput{Plan: withNewLines(subject)}},
	}[operand(0)]
	if !known {
		ts.Fatalf("hook: unknown event %q", operand(0))
	}
	a.send(call)
}

func edit(ts *testscript.TestScript, denied bool, args []string) {
	a, operand := newAgent(ts, args)
	input := toolInput{Path: ts.MkAbs(operand(0)), Content: withNewLines(operand(1))}
	a.useTool("Write", input, denied, func() bool {
		ts.Check(os.MkdirAll(filepath.Dir(input.Path), 0o755))
		ts.Check(os.WriteFile(input.Path, []byte(input.Content), 0o644))
		return true
	})
}

func bash(ts *testscript.TestScript, denied bool, args []string) {
	a, operand := newAgent(ts, args)
	a.useTool("Bash", toolInput{Command: operand(0)}, denied, func() bool {
		err := ts.Exec("env", "CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID="+a.session, "sh", "-c", operand(0))
		a.replies.WriteString(ts.ReadFile("stdout") + ts.ReadFile("stderr"))
		if err != nil {
			fmt.Fprintln(&a.replies, err)
		}
		return err == nil
	})
}

func (a *agent) useTool(tool string, input toolInput, wantDenied bool, use func() (succeeded bool)) {
	defer a.finish()
	allowed := a.send(payload{Event: "PreToolUse", Tool: tool, Input: &input})
	if allowed == wantDenied {
		a.ts.Fatalf("allowed is %t: %s", allowed, a.replies.String())
	}
	if !allowed {
		return
	}
	after := "PostToolUseFailure"
	if use() {
		after = "PostToolUse"
	}
	a.send(payload{Event: after, Tool: tool, Input: &input})
}

// at matches `status --line`, as the session sees it.
func at(ts *testscript.TestScript, _ bool, args []string) {
	a, operand := newAgent(ts, args)
	ts.Check(ts.Exec("env", "CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID="+a.session, "flowgate", "status", "--line"))
	got := strings.TrimSpace(ts.ReadFile("stdout"))
	if got != operand(0) && !regexp.MustCompile("^(?:"+operand(0)+")$").MatchString(got) {
		ts.Fatalf("the run is at %q, want %q", got, operand(0))
	}
}

func withNewLines(text string) string { return strings.ReplaceAll(text, `\n`, "\n") }
