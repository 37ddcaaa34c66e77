package hosts

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

var refusal = engine.Outcome{Decision: engine.Refuse, Reason: "no"}

func TestGeminiCreditsCallsToTheInvokedSubagent(t *testing.T) {
	s := newSession(t, "gemini")
	invoke := func(hook, name string) *Call {
		return s.send(hook, `"tool_name":"invoke_agent","tool_input":{"agent_name":"`+name+`","prompt":"go"}`)
	}
	writerIs := func(want, when string) {
		t.Helper()
		if got := s.send("BeforeTool", `"tool_name":"write_file"`).Event.Agent; got != want {
			t.Errorf("%s, the writer is %q, want %q", when, got, want)
		}
	}
	if call := invoke("BeforeTool", "verifier"); call.Event.Agent != "" || call.Then.Name != flow.SubagentStart || call.Then.Agent != "verifier" {
		t.Errorf("an invocation raised %+v, then %+v", call.Event, call.Then)
	}
	writerIs("verifier", "within the span")
	if got := s.send("BeforeTool", `"tool_name":"complete_task"`).Event; got.Name != flow.SubagentStop || got.Agent != "verifier" {
		t.Errorf("complete_task raised %+v", got)
	}
	s.id = "s2"
	writerIs("", "in another session")
	s.id = "s1"
	invoke("BeforeTool", "planner")
	writerIs("subagent", "with two at work")
	invoke("AfterTool", "verifier")
	writerIs("planner", "with one left")
	s.send("BeforeAgent", `"prompt":"never mind"`)
	writerIs("", "after an interruption")
	invoke("BeforeTool", "verifier").Reply(refusal)
	writerIs("", "after a denied invocation")

	briefed := invoke("BeforeTool", "verifier").Reply(engine.Outcome{ToAgent: "Review."})
	if want := `{"hookSpecificOutput":{"hookEventName":"BeforeTool","tool_input":{"agent_name":"verifier","prompt":"go\n\nflowgate: Review."}}}` + "\n"; string(briefed) != want {
		t.Errorf("got %s, want %s", briefed, want)
	}
	s.send("AfterTool", `"tool_name":"invoke_agent","tool_input":{"agent_name":"verifier","prompt":"go\n\nflowgate: Review."}`)
	writerIs("", "after a task that carried instructions")
}

func TestStopWhileSubagentWorksRaisesNothing(t *testing.T) {
	for host, hooks := range map[string]struct{ spawned, spawn, start, end, stop, prompt string }{
		"codex":   {"PostToolUse", `"tool_name":"spawn_agent"`, "SubagentStart", "SubagentStop", "Stop", "UserPromptSubmit"},
		"copilot": {"postToolUse", `"toolName":"task","toolArgs":{"mode":"background"}`, "subagentStart", "subagentStop", "agentStop", "userPromptSubmitted"},
	} {
		t.Run(host, func(t *testing.T) {
			const sub = `"agent_id":"../a1","agent_type":"verifier"`
			s := newSession(t, host)
			stopCounts := func(want bool, when string) {
				t.Helper()
				if got := s.send(hooks.stop, "") != nil; got != want {
					t.Errorf("%s, a stop raises an event: %v, want %v", when, got, want)
				}
			}
			s.send(hooks.spawned, hooks.spawn)
			stopCounts(false, "before the subagent's first hook")
			s.send(hooks.start, sub)
			s.send(hooks.end, sub).Reply(refusal)
			stopCounts(false, "after its own stop was refused")
			s.send(hooks.end, sub).Reply(engine.Outcome{})
			stopCounts(true, "after it ended")

			s.send(hooks.start, sub)
			s.send(hooks.prompt, `"prompt":"never mind"`)
			stopCounts(true, "after an interruption")

			call, past := s.send(hooks.start, sub), time.Now().Add(-agentSilence)
			if err := os.Chtimes(call.agentNote("../a1"), past, past); err != nil {
				t.Fatal(err)
			}
			stopCounts(true, "after it fell silent")
		})
	}
}

func TestCursorCreditsASubagentsConversation(t *testing.T) {
	s := newSession(t, "cursor")
	s.send("subagentStart", `"subagent_id":"a1","subagent_type":"verifier","parent_conversation_id":"s1"`)
	own := s.send("preToolUse", `"conversation_id":"a1","parent_agent_id":"s1","tool_name":"Write"`)
	main := s.send("preToolUse", `"tool_name":"Write"`)
	if own.Session != "s1" || own.Event.Agent != "verifier" || main.Event.Agent != "" {
		t.Errorf("the subagent is %q in %s, and the main agent %q", own.Event.Agent, own.Session, main.Event.Agent)
	}
}

func TestShellFindsItsSession(t *testing.T) {
	s := newSession(t, "copilot")
	is := func(want string, env map[string]string) {
		t.Helper()
		if got := Session(func(name string) string { return env[name] }); got != want {
			t.Errorf("with %v the session is %q, want %q", env, got, want)
		}
	}
	s.send("preToolUse", `"toolName":"bash"`)
	s.host, s.id = "gemini", "s2"
	s.send("BeforeTool", `"tool_name":"run_shell_command"`)
	// A later shell call by another process is not this one's.
	elsewhere := openNotes(gemini, s.dir)
	elsewhere.write(elsewhere.path("s3", "shell"), "99999999")

	is("", nil)
	is("c", map[string]string{"CLAUDE_CODE_SESSION_ID": "c"})
	is("x", map[string]string{"CODEX_SESSION_ID": "x"})
	is("new", map[string]string{"COPILOT_AGENT_SESSION_ID": "new"})
	copilots := openNotes(copilot, s.dir)
	copilots.write(copilots.path("s1", "agents", "a1"), "verifier")
	is("s1", map[string]string{"COPILOT_AGENT_SESSION_ID": "a subagent's"})
	is("s2", map[string]string{"GEMINI_CLI": "1"})
	is("s2", map[string]string{"GEMINI_CLI": "1", "CLAUDE_CODE_SESSION_ID": "the one that started Gemini"})

	// While s2 waits for leave to run flowgate, another session is busy.
	const fire = `"tool_name":"run_shell_command","tool_input":{"command":"flowgate fire go"}`
	s.send("BeforeTool", fire)
	s.id = "s4"
	s.send("BeforeAgent", `"prompt":"hello"`)
	is("s2", map[string]string{"GEMINI_CLI": "1"})
	s.id = "s2"
	s.send("SessionEnd", "")
	is("s4", map[string]string{"GEMINI_CLI": "1"})
	s.id = "s4"
	s.send("SessionEnd", "")
	is("s3", map[string]string{"GEMINI_CLI": "1"})
}

func TestCopilotsClearIsANewSessionInTheSameProcess(t *testing.T) {
	s := newSession(t, "copilot")
	for _, step := range []struct{ ended, want string }{{"complete", "startup"}, {"user_exit", "clear"}} {
		s.send("sessionEnd", `"reason":"`+step.ended+`"`)
		if got := s.send("sessionStart", `"source":"new"`).Event.Source; got != step.want {
			t.Errorf("after %s the source is %q, want %q", step.ended, got, step.want)
		}
	}
}

func TestCallsAreNotedOnlyInAProject(t *testing.T) {
	s := newSession(t, "claude")
	s.send("Stop", "")
	if claude.LastCall(s.dir).IsZero() || !codex.LastCall(s.dir).IsZero() {
		t.Errorf("claude last called at %v, codex at %v", claude.LastCall(s.dir), codex.LastCall(s.dir))
	}
	s.host, s.dir = "gemini", t.TempDir()
	t.Chdir(s.dir)
	s.send("BeforeTool", `"tool_name":"invoke_agent"`)
	if left, _ := filepath.Glob(filepath.Join(s.dir, "*")); len(left) > 0 {
		t.Errorf("a hook outside any project left %v", left)
	}
}

func TestGeminisTranscriptShowsTheMainAgentsOwnCalls(t *testing.T) {
	const (
		invoke = `{"name":"invoke_agent","args":{"agent_name":"verifier"},"status":"scheduled"}`
		review = `{"name":"write_file","args":{"file_path":"review.json"},"status":"scheduled"}`
		other  = `{"name":"write_file","args":{"file_path":"a.txt"},"status":"scheduled"}`
		done   = `{"name":"write_file","args":{"file_path":"review.json"},"status":"success"}`
	)
	for name, test := range map[string]struct{ calls, want string }{
		"the main agent waits":         {invoke, "verifier"},
		"the invocation was denied":    {review, ""},
		"a write along with it":        {invoke + "," + review, ""},
		"another write along with it":  {invoke + "," + other, "verifier"},
		"calls are listed only as run": {done, "verifier"},
		"a line that is cut off":       {`{"name":`, "verifier"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t, "gemini")
			s.send("BeforeTool", `"tool_name":"invoke_agent","tool_input":{"agent_name":"verifier"}`)
			s.write("chat.jsonl", `{"toolCalls":[`+other+"]}\n"+`{"toolCalls":[`+test.calls+"]}\n"+`{"$set":{}}`+"\n")
			for _, hook := range []string{"BeforeTool", "AfterTool"} {
				call := s.send(hook, `"transcript_path":"chat.jsonl","tool_name":"write_file","tool_input":{"file_path":"review.json"}`)
				if call.Event.Agent != test.want {
					t.Errorf("at %s the writer is %q, want %q", hook, call.Event.Agent, test.want)
				}
			}
		})
	}
}

func TestTheEchoOfABlockedStopIsNotThePerson(t *testing.T) {
	for host, hooks := range map[string]struct{ stop, prompt string }{
		"gemini":         {"AfterAgent", "BeforeAgent"},
		"copilot":        {"agentStop", "userPromptSubmitted"},
		"copilot/claude": {"Stop", "UserPromptSubmit"},
		"cursor":         {"stop", "beforeSubmitPrompt"},
	} {
		t.Run(host, func(t *testing.T) {
			s := newSession(t, host)
			block := func() { s.send(hooks.stop, "").Reply(refusal) }
			counts := func(prompt string, want bool, when string) {
				t.Helper()
				if got := s.send(hooks.prompt, `"prompt":"`+prompt+`"`) != nil; got != want {
					t.Errorf("%s, %q counts as the person's: %v, want %v", when, prompt, got, want)
				}
			}
			const joined = `Lint fails.\nflowgate: no`
			counts("flowgate: no", false, "with no note of a block")
			block()
			counts(joined, false, "joined to another hook's reason")
			counts(joined, true, "pasted after the echo")
			block()
			counts("approve", true, "queued, or after an interruption")
			block()
			s.send(hooks.stop, "").Reply(engine.Outcome{})
			counts(joined, true, "after a stop that was let through")
			block()
			s.id = "s2"
			counts(joined, true, "in another session")
		})
	}
}

func TestCodexsTranscriptHasTheExitCode(t *testing.T) {
	s := newSession(t, "codex")
	const record = `{"payload":{"item":{"type":"CommandExecution","id":"%s","aggregated_output":"%s","exit_code":%d}}}` + "\n"
	output := strings.Repeat("x", 100_000)
	s.write("rollout.jsonl", fmt.Sprintf(record+record+record, "c0", output, 1, "c1", output, 2, "c10", "", 0))
	for id, want := range map[string]bool{"c1": true, "c10": false, "c": false} {
		call := s.send("PostToolUse", fmt.Sprintf(`"transcript_path":"rollout.jsonl","tool_name":"Bash","tool_use_id":%q,"tool_response":%q`, id, output))
		if call.Event.Failed != want {
			t.Errorf("%s failed: %v, want %v", id, call.Event.Failed, want)
		}
	}
	for id, want := range map[string]bool{"c10": false, "unrecorded": true} {
		call := s.send("PostToolUse", `"transcript_path":"rollout.jsonl","tool_name":"Bash","tool_use_id":"`+id+`","tool_response":"Read-only file system"`)
		if call.Event.Failed != want {
			t.Errorf("with the sandbox's words, %s failed: %v, want %v", id, call.Event.Failed, want)
		}
	}
}
