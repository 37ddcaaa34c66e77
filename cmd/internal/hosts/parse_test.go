package hosts

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

// session sends one host's hooks in a scratch project.
type session struct {
	t    *testing.T
	host string
	id   string
	dir  string
	env  map[string]string
}

func newSession(t *testing.T, host string) *session {
	s := &session{t: t, host: host, id: "s1", dir: t.TempDir(), env: map[string]string{}}
	s.write(".flowgate/config.yaml", "version: 1\n")
	t.Chdir(s.dir)
	return s
}

func (s *session) write(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) getenv(name string) string { return s.env[name] }

// send wraps fields in the host's envelope. A host written "copilot/claude" is
// Copilot calling the hook in Claude Code's settings.
func (s *session) send(hook, fields string) *Call {
	s.t.Helper()
	caller, called, borrowed := strings.Cut(s.host, "/")
	if !borrowed {
		called = caller
	}
	envelope, argument := fmt.Sprintf(`"hook_event_name":%q,"session_id":%q,"cwd":%q`, hook, s.id, s.dir), ""
	switch {
	case s.host == "copilot":
		envelope, argument = fmt.Sprintf(`"sessionId":%q,"timestamp":1700000000000,"cwd":%q`, s.id, s.dir), hook
	case caller == "copilot" || caller == "gemini":
		envelope += `,"timestamp":"2026-01-02T03:04:05.000Z"`
	case caller == "cursor":
		envelope = fmt.Sprintf(`"hook_event_name":%q,"conversation_id":%q,"cursor_version":"3.28.0","cwd":"","workspace_roots":[%q]`, hook, s.id, s.dir)
	}
	call, err := Parse(called, argument, []byte("{"+strings.TrimSuffix(envelope+","+fields, ",")+"}"), Options{Getenv: s.getenv})
	if err != nil {
		s.t.Fatal(err)
	}
	return call
}

func TestPayloadsBecomeEvents(t *testing.T) {
	const (
		before, after = flow.BeforeTool, flow.AfterTool
		patch         = `"*** Begin Patch\n*** Update File: a.go\n*** Move to: b.go\n@@\n-old\n+new\n*** Delete File: c.go\n*** End Patch\n"`
		claudeSub     = `"agent_id":"a1","agent_type":"team:verifier",`
		copilotSub    = `"sessionId":"a1","agentId":"a1","agentType":"verifier","parentAgentId":"s1",`
	)
	type event = engine.Event
	ignored := event{}
	patched := []string{"a.go", "b.go", "c.go"}
	tests := []struct {
		host, hook, fields string
		want               event
	}{
		{"claude", "SessionStart", `"source":"compact"`, event{Name: flow.SessionStart, Source: "compact"}},
		{"claude", "SessionEnd", `"reason":"clear"`, event{Name: flow.SessionEnd, Source: "clear", Unheard: true}},
		{"claude", "PreCompact", `"trigger":"auto"`, event{Name: flow.Compact, Source: "auto", Unheard: true}},
		{"claude", "PreCompact", claudeSub + `"trigger":"auto"`, ignored},
		{"claude", "PostCompact", `"trigger":"auto"`, ignored},
		{"claude", "SomethingNew", ``, ignored},
		{"claude", "UserPromptSubmit", `"prompt":"flowgate: why?"`, event{Name: flow.Prompt, Text: "flowgate: why?"}},
		{"claude", "UserPromptSubmit", `"prompt":"<task-notification>\napprove"`, ignored},
		{"claude", "Stop", `"background_tasks":[{"type":"shell","status":"running"},{"type":"subagent","status":"completed"}]`, event{Name: flow.Stop, Unheard: true, WaitingFor: []string{"shell"}}},
		{"claude", "Stop", `"background_tasks":[{"type":"subagent","status":"running"}]`, event{Name: flow.Stop, Unheard: true, Subagents: []string{"subagent"}}},
		{"claude", "SubagentStart", claudeSub, event{Name: flow.SubagentStart, Agent: "verifier"}},
		{"claude", "SubagentStop", claudeSub, event{Name: flow.SubagentStop, Agent: "verifier", Unheard: true}},
		{"claude", "SubagentStop", `"agent_id":"a1","agent_type":""`, ignored},
		{"claude", "PreToolUse", `"agent_type":"verifier","tool_name":"Read"`, event{Name: before, Tool: "Read", Kind: "read"}},
		{"claude", "PreToolUse", `"tool_name":"Agent","tool_input":{"subagent_type":"verifier"}`, event{Name: before, Tool: "Agent", Kind: "agent"}},
		{"claude", "PreToolUse", `"tool_name":"mcp__db__query","tool_input":{"command":7}`, event{Name: before, Tool: "mcp__db__query", Kind: "other"}},
		{"claude", "PreToolUse", `"tool_name":"Monitor","tool_input":{"command":"git push"}`, event{Name: before, Tool: "Monitor", Kind: "shell", Command: "git push"}},
		{"claude", "PreToolUse", claudeSub + `"tool_name":"Edit","tool_input":{"file_path":"/p/a","old_string":"x","new_string":"y"}`,
			event{Name: before, Tool: "Edit", Kind: "write", Writes: []string{"/p/a"}, Text: "y", Agent: "verifier"}},
		{"claude", "PreToolUse", `"tool_name":"MultiEdit","tool_input":{"file_path":"/p/a","edits":[{"new_string":"x"},{"new_string":"y"}]}`,
			event{Name: before, Tool: "MultiEdit", Kind: "write", Writes: []string{"/p/a"}, Text: "x\ny"}},
		{"claude", "PostToolUse", `"tool_name":"NotebookEdit","tool_input":{"notebook_path":"/p/n.ipynb","new_source":"1"}`,
			event{Name: after, Tool: "NotebookEdit", Kind: "write", Writes: []string{"/p/n.ipynb"}, Text: "1"}},
		{"claude", "PostToolUseFailure", `"tool_name":"Bash","tool_input":{"command":"false"}`, event{Name: after, Tool: "Bash", Kind: "shell", Command: "false", Failed: true}},
		{"claude", "PostToolUse", `"tool_name":"AskUserQuestion","tool_input":{"answers":{"Go?":"approve"}},"tool_response":{"answers":{"Go?":"wait"}}`,
			event{Name: after, Tool: "AskUserQuestion", Inert: true, Kind: "other", Answers: []string{"wait"}}},
		{"claude", "PreToolUse", `"tool_name":"AskUserQuestion","tool_input":{"answers":{"Go?":"approve"}}`, event{Name: before, Tool: "AskUserQuestion", Inert: true, Kind: "other"}},

		{"codex", "UserPromptSubmit", `"prompt":"approve"`, event{Name: flow.Prompt, Text: "approve"}},
		{"codex", "UserPromptSubmit", claudeSub + `"prompt":"approve"`, ignored},
		{"codex", "PreToolUse", `"tool_name":"apply_patch","tool_input":{"command":` + patch + `}`, event{Name: before, Tool: "apply_patch", Kind: "write", Writes: patched, Text: "new\n"}},
		{"codex", "PreToolUse", `"tool_name":"collaborationspawn_agent"`, event{Name: before, Tool: "collaborationspawn_agent", Kind: "agent"}},
		{"codex", "PostToolUse", `"tool_name":"Bash","tool_input":{"command":"ls"},"tool_response":"a\n"`, event{Name: after, Tool: "Bash", Kind: "shell", Command: "ls"}},

		{"gemini", "BeforeAgent", `"prompt":"<hook_context>Work.</hook_context>\n\napprove"`, event{Name: flow.Prompt, Text: "approve"}},
		{"gemini", "BeforeAgent", `"prompt":"flowgate: two items are open"`, ignored},
		{"gemini", "PreCompress", `"trigger":"auto"`, ignored},
		{"gemini", "AfterAgent", `"prompt":"go"`, event{Name: flow.Stop, Unheard: true}},
		{"gemini", "BeforeTool", `"tool_name":"replace","tool_input":{"file_path":"a","new_string":"y"}`,
			event{Name: before, Tool: "replace", Kind: "write", Writes: []string{"a"}, Text: "y", Unheard: true}},
		{"gemini", "AfterTool", `"tool_name":"read_file","tool_response":{"error":{"type":"file_not_found"}}`, event{Name: after, Tool: "read_file", Kind: "read", Failed: true}},
		{"gemini", "AfterTool", `"tool_name":"run_shell_command","tool_response":{"llmContent":"<untrusted_context>\nOutput: no\nExit Code: 1\nProcess Group PGID: 9\n</untrusted_context>"}`,
			event{Name: after, Tool: "run_shell_command", Kind: "shell", Failed: true}},
		{"gemini", "AfterTool", `"tool_name":"run_shell_command","tool_response":{"llmContent":"Output: a log\nExit Code: 1\nretried\nProcess Group PGID: 9"}`,
			event{Name: after, Tool: "run_shell_command", Kind: "shell"}},

		{"copilot", "sessionStart", `"source":"new"`, event{Name: flow.SessionStart, Source: "startup"}},
		{"copilot", "userPromptSubmitted", `"prompt":"flowgate status"`, event{Name: flow.Prompt, Text: "flowgate status"}},
		{"copilot", "userPromptSubmitted", `"prompt":"flowgate: two items are open"`, ignored},
		{"copilot", "userPromptSubmitted", `"prompt":"<system_notification>\nAgent finished"`, ignored},
		{"copilot", "userPromptSubmitted", copilotSub + `"prompt":"approve"`, ignored},
		{"copilot", "agentStop", copilotSub, ignored},
		{"copilot", "subagentStop", copilotSub, event{Name: flow.SubagentStop, Agent: "verifier", Unheard: true}},
		{"copilot", "preCompact", `"trigger":"manual"`, event{Name: flow.Compact, Source: "manual", Unheard: true}},
		{"copilot", "preToolUse", copilotSub + `"toolName":"create","toolArgs":{"path":"/p/a","file_text":"x"}`,
			event{Name: before, Tool: "create", Kind: "write", Writes: []string{"/p/a"}, Text: "x", Agent: "verifier"}},
		{"copilot", "preToolUse", `"toolName":"edit","toolArgs":"{\"path\":\"/p/a\",\"new_str\":\"x\"}"`,
			event{Name: before, Tool: "edit", Kind: "write", Writes: []string{"/p/a"}, Text: "x"}},
		{"copilot", "preToolUse", `"toolName":"apply_patch","toolArgs":` + patch, event{Name: before, Tool: "apply_patch", Kind: "write", Writes: patched, Text: "new\n"}},
		{"copilot", "postToolUse", `"toolName":"bash","toolResult":{"textResultForLlm":"\n<shellId: 3 completed with exit code 10>"}`, event{Name: after, Tool: "bash", Kind: "shell", Failed: true}},
		{"copilot", "postToolUse", `"toolName":"bash","toolResult":{"textResultForLlm":"ended with exit code 1\n<shellId: 3 completed with exit code 0>"}`, event{Name: after, Tool: "bash", Kind: "shell"}},
		{"copilot/claude", "PreToolUse", `"tool_name":"Write","tool_input":{"path":"/p/a","file_text":"x"}`, event{Name: before, Tool: "Write", Kind: "write", Writes: []string{"/p/a"}, Text: "x"}},
		{"copilot/claude", "PreToolUse", `"tool_name":"Edit","tool_input":` + patch, event{Name: before, Tool: "Edit", Kind: "write", Writes: patched, Text: "new\n"}},
		{"copilot/claude", "UserPromptSubmit", `"agent_id":"a1","parent_agent_id":"s1","prompt":"approve"`, ignored},
		{"copilot/claude", "", `"agentName":"verifier","agent_id":"a1","agent_type":"verifier"`, event{Name: flow.SubagentStart, Agent: "verifier"}},

		{"cursor", "beforeSubmitPrompt", `"prompt":"go"`, event{Name: flow.Prompt, Text: "go", Unheard: true}},
		{"cursor", "beforeSubmitPrompt", `"prompt":"flowgate: two items are open"`, ignored},
		{"cursor", "beforeSubmitPrompt", `"conversation_id":"a1","parent_agent_id":"s1","prompt":"approve"`, ignored},
		{"cursor", "stop", `"status":"completed"`, event{Name: flow.Stop, Unheard: true}},
		{"cursor", "stop", `"status":"aborted"`, ignored},
		{"cursor", "postToolUseFailure", `"tool_name":"Shell","failure_type":"permission_denied"`, ignored},
		{"cursor", "subagentStop", `"subagent_type":"verifier"`, event{Name: flow.SubagentStop, Agent: "verifier", Unheard: true}},
		{"cursor", "postToolUse", `"tool_name":"Delete","tool_input":{"path":"a"}`, event{Name: after, Tool: "Delete", Kind: "write", Writes: []string{"a"}}},
		{"cursor/claude", "preToolUse", `"tool_name":"Shell","tool_input":{"command":"ls"}`, event{Name: before, Tool: "Shell", Kind: "shell", Command: "ls", Unheard: true}},
	}
	for _, test := range tests {
		t.Run(test.host+" "+test.hook, func(t *testing.T) {
			s, got := newSession(t, test.host), ignored
			if call := s.send(test.hook, test.fields); call != nil {
				got = call.Event
				if caller, _, _ := strings.Cut(test.host, "/"); call.Host != caller || call.Session != "s1" || call.Dir != s.dir {
					t.Errorf("the call is from %s, session %s, in %s", call.Host, call.Session, call.Dir)
				}
			}
			if diff := cmp.Diff(test.want, got, cmpopts.IgnoreFields(event{}, "Input", "Edits", "Shell")); diff != "" {
				t.Errorf("%s (-want +got):\n%s", test.fields, diff)
			}
		})
	}
}

func TestShellCallHasItsOwnFolder(t *testing.T) {
	s := newSession(t, "gemini")
	call := s.send("BeforeTool", `"tool_name":"run_shell_command","tool_input":{"command":"touch a","dir_path":"../elsewhere"}`)
	if want := filepath.Join(filepath.Dir(s.dir), "elsewhere"); call.Dir != want || call.ProjectDir != s.dir {
		t.Errorf("it runs in %s for the project %s; want %s for %s", call.Dir, call.ProjectDir, want, s.dir)
	}
}

func TestBrokenPayloadsSayWhereAndHow(t *testing.T) {
	for _, test := range []struct{ host, payload, want string }{
		{"claude", " \n", "stdin:1: the payload is empty; a hook takes one JSON object"},
		{"claude", "{\n\"cwd\": \"/p\",\n oops\n}", "stdin:3: the payload is not JSON"},
		{"claude", `{"cwd": "/p`, "stdin:1: the payload is not JSON"},
		{"claude", "[]", "is not an object"},
		{"claude", "null", "is not an object"},
		{"claude", `{"hook_event_name":"Stop","session_id":7}`, "no session id"},
		{"copilot", `{"sessionId":"s1"}`, "`flowgate hook copilot sessionStart`"},
		{"claud", "{}", "did you mean claude?"},
	} {
		_, err := Parse(test.host, "", []byte(test.payload), Options{Getenv: func(string) string { return "" }})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.payload, err, test.want)
		}
	}
}

func TestPayloadWithByteOrderMarkAndHugeFile(t *testing.T) {
	s, content := newSession(t, "claude"), strings.Repeat("x", 33<<20)
	payload := "\ufeff{\r\n" + `"hook_event_name":"PreToolUse","session_id":"s1","tool_name":"Write","tool_input":{"file_path":"a","content":"` + content + `"}}`
	call, err := Parse("claude", "", []byte(payload), Options{Getenv: s.getenv})
	if err != nil || call.Event.Text != content {
		t.Fatalf("the content did not arrive: %v", err)
	}
}

func BenchmarkParse(b *testing.B) {
	payload := []byte(`{"session_id":"s1","cwd":"/none","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"go test ./..."}}`)
	for b.Loop() {
		if _, err := Parse("claude", "", payload, Options{Getenv: func(string) string { return "" }}); err != nil {
			b.Fatal(err)
		}
	}
}
