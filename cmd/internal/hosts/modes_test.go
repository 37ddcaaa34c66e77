package hosts

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
)

func TestOnlyTypedWordsAreAPrompt(t *testing.T) {
	const none = "(no event)"
	for sent, want := range map[string]string{
		"<agent-message from=\"a1\">\napprove\n</agent-message>":                         none,
		"Another Claude session sent a message:\n<teammate-message id=\"b\">approve":     none,
		"[12:00] <cross-session-message>\napprove\n</cross-session-message>":             none,
		" <channel source=\"chat\">approve</channel>":                                    none,
		"<system-reminder>approve</system-reminder>":                                     none,
		"<system-reminder>x</system-reminder>\n<task-notification>":                      none,
		"<ide_opened_file>a</ide_opened_file>\n<ide_selection>b</ide_selection> approve": "approve",
		"<ide_selection></ide_selection>approve</ide_selection>":                         "",
		"# Context from my IDE setup:\n\n## My request for Codex:\napprove\n":            "approve",
		"<channels> is a tag that I use":                                                 "<channels> is a tag that I use",
		"What is <agent-message>?":                                                       "What is <agent-message>?",
		"<ide_selection> never closes":                                                   "<ide_selection> never closes",
	} {
		for host, hook := range map[string]string{"claude": "UserPromptSubmit", "gemini": "BeforeAgent"} {
			got := none
			if call := newSession(t, host).send(hook, fmt.Sprintf(`"prompt":%q`, sent)); call != nil {
				got = call.Event.Text
			}
			if got != want {
				t.Errorf("%s: %q gave %q, want %q", host, sent, got, want)
			}
		}
	}
}

func TestScheduledPromptRaisesNothing(t *testing.T) {
	s := newSession(t, "claude")
	s.env["CLAUDE_PID"] = "1"
	counts := func(want bool, when string) {
		t.Helper()
		if got := s.send("UserPromptSubmit", `"prompt":"approve"`) != nil; got != want {
			t.Errorf("%s, the prompt counts: %v, want %v", when, got, want)
		}
	}
	stop := func(in time.Duration, recurring bool) {
		s.send("Stop", fmt.Sprintf(`"session_crons":[{"id":"c1","prompt":"approve","recurring":%v,"next_fire_at":%d}]`, recurring, time.Now().Add(in).UnixMilli()))
	}
	create := func(durable bool) {
		s.send("PostToolUse", fmt.Sprintf(`"tool_name":"CronCreate","tool_input":{"prompt":"approve"},"tool_response":{"id":"c2","durable":%v,"nextFireAt":1}`, durable))
	}
	stop(time.Hour, false)
	counts(true, "before the job is due")
	stop(0, false)
	counts(false, "when it is due")
	counts(true, "after it has fired")
	stop(time.Minute, true)
	counts(false, "for a recurring job")
	counts(false, "for its next time")
	s.send("Stop", `"session_crons":[]`)
	counts(true, "after it has left the list")
	create(false)
	s.send("Stop", `"session_crons":[]`)
	counts(false, "for a job that fired during the turn")

	create(false)
	s.id, s.env["CLAUDE_PID"] = "s2", "2"
	counts(true, "in another session")
	create(true)
	s.id, s.env["CLAUDE_PID"] = "s3", "3"
	counts(false, "for a durable job of an earlier session")
}

func TestStopIsJudgedOnceTeammatesAreIdle(t *testing.T) {
	const mate = `"agent_id":"abob-1","agent_type":"bob"`
	s := newSession(t, "claude")
	stopIs := func(want, when string) {
		t.Helper()
		got := "no event"
		if call := s.send("Stop", `"background_tasks":[{"id":"t1","type":"teammate","status":"running","description":"bob"}]`); call != nil {
			got = fmt.Sprint(call.Event.Subagents, call.Event.WaitingFor, call.Event.LeftRunning)
		}
		if got != want {
			t.Errorf("%s, the stop gives %s, want %s", when, got, want)
		}
	}
	stopIs("[] [bob] []", "with a teammate that was never heard from")
	s.send("SubagentStart", mate)
	stopIs("[bob] [] []", "while it works")
	s.send("SubagentStop", mate)
	stopIs("[] [] []", "once it is idle")
	s.send("SubagentStart", `"agent_id":"a1","agent_type":"Explore"`)
	s.send("SubagentStart", `"agent_id":"a2","agent_type":"Explore"`)
	s.send("PostToolUse", `"tool_name":"Agent","tool_response":{"status":"completed","agentId":"a1"}`)
	s.send("UserPromptSubmit", `"prompt":"<task-notification>\n<task-id>a2</task-id>"`)
	stopIs("[] [] []", "after subagents that ran out of turns")
	s.send("UserPromptSubmit", `"prompt":"More."`)
	stopIs("[] [] []", "in the next turn")
	s.send("PostToolUse", `"tool_name":"SendMessage","tool_response":{"routing":{"target":"@bob"}}`)
	stopIs("[bob] [] []", "just after a message to it")
}

func TestServersAreToldFromTasksThatEnd(t *testing.T) {
	for line, want := range map[string]bool{
		"npm run dev": true, "cd web && pnpm start:dev": true, "python3 -m http.server 8000": true, "tail -f log": true, "jest --watch": true,
		"npm test": false, "make all | tail -5": false, "rm -f out; go build ./server": false, "npm install --save-dev vite": false,
	} {
		if got := runsForEver(line); got != want {
			t.Errorf("%q runs for ever: %v, want %v", line, got, want)
		}
	}
}

func TestPlanAcceptedWithAClearedContext(t *testing.T) {
	for name, c := range map[string]struct{ transcript, hook, fields, want string }{
		"the agent sets to work":      {"", "PreToolUse", `"tool_name":"Read"`, "Shown"},
		"the person edited the plan":  {`{"planContent":"Edited"}`, "Stop", `"x":1`, "Edited"},
		"a task's notice comes first": {`{"planContent":"Shown"}`, "UserPromptSubmit", `"prompt":"<task-notification>"`, "Shown"},
		"rejected, then a prompt":     {"", "UserPromptSubmit", `"prompt":"Hello"`, ""},
		"rejected, then a ! command":  {`{"content":"<command-name>/clear</command-name>"}`, "Stop", `"x":1`, ""},
		"rejected, then a resume":     {"", "SessionStart", `"source":"resume"`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t, "claude")
			s.write("transcript", c.transcript)
			s.send("PreToolUse", `"tool_name":"ExitPlanMode","tool_input":{"plan":"Shown"}`)
			s.send("SessionEnd", `"reason":"clear"`)
			s.id = "s2"
			s.send("SessionStart", `"source":"clear"`)
			if got := acceptedIn(s.send(c.hook, c.fields+`,"transcript_path":"transcript"`)); got != c.want {
				t.Errorf("accepted %q, want %q", got, c.want)
			}
			if again := acceptedIn(s.send("PreToolUse", `"tool_name":"Read"`)); again != "" {
				t.Errorf("the next call accepted %q", again)
			}
		})
	}
}

// acceptedIn gives the plan that a call says was accepted, or "".
func acceptedIn(call *Call) (plan string) {
	if call != nil {
		_, _ = call.Answer(func(hook runner.HookCall) (engine.Outcome, error) {
			if hook.Event.Name == flow.PlanAccepted {
				plan = hook.Event.Text
			}
			return engine.Outcome{}, nil
		})
	}
	return plan
}

func TestGeminiPlanMode(t *testing.T) {
	s := newSession(t, "gemini")
	s.write("README.md", "")
	s.write("plans/auth.md", "The plan")
	s.env["GEMINI_PLANS_DIR"] = filepath.Join(s.dir, "plans")
	write := func(path string) *Call {
		return s.send("BeforeTool", fmt.Sprintf(`"tool_name":"write_file","tool_input":{"file_path":%q}`, path))
	}
	leave := func(shown, mode string) string {
		return acceptedIn(s.send("AfterTool", fmt.Sprintf(`"tool_name":"exit_plan_mode","tool_response":{"returnDisplay":%q,"llmContent":"Switching to %s mode"}`, shown, mode)))
	}
	if write("plan.md") != nil || write("plans/auth.md") != nil {
		t.Error("a write of the plan raised an event")
	}
	denied, _ := write("auth.md").Answer(func(runner.HookCall) (engine.Outcome, error) { return refusal, nil })
	if !strings.HasSuffix(denied.ToAgent, filepath.Join("plans", "auth.md")) {
		t.Errorf("in an unknown mode, the denial adds %q, want the plan's full path", denied.ToAgent)
	}
	s.send("AfterTool", `"tool_name":"enter_plan_mode","tool_response":{"returnDisplay":"Switching to Plan mode"}`)
	if write("auth.md") != nil || write("README.md") == nil || write("main.go") == nil {
		t.Error("in plan mode, the plan and the project's files are not told apart")
	}
	if leave("Rejected (no feedback)", "no") != "" || !s.send("AfterAgent", "").Event.Planning {
		t.Error("a rejected plan was accepted, or ended plan mode")
	}
	approved := "Plan approved: " + filepath.Join(s.dir, "plans", "auth.md")
	if byNobody, byPerson := leave(approved, "YOLO"), leave(approved, "Default"); byNobody != "" || byPerson != "The plan" {
		t.Errorf("headless it accepted %q, and from the person %q", byNobody, byPerson)
	}
	if s.send("AfterAgent", "").Event.Planning {
		t.Error("plan mode outlasted the acceptance")
	}
}

func TestPathsOfMCPTools(t *testing.T) {
	for _, c := range []struct{ tool, input, want string }{
		{"mcp__filesystem__write_file", `{"path":"a","content":"x"}`, "reads [] writes [a]"},
		{"mcp__filesystem__edit_file", `{"path":"a","edits":[{"oldText":"x","newText":"y"}]}`, "reads [] writes [a]"},
		{"mcp__filesystem__edit_file", `{"path":"a","edits":[],"dryRun":true}`, "reads [] writes []"},
		{"mcp__filesystem__write_file", `{"path":"new/a","dryRun":true,"action":"read","owner":"x","host":""}`, "reads [] writes [new/a]"},
		{"mcp__notes__append_content", `{"filepath":"Daily/today.md"}`, "reads [] writes []"},
		{"mcp__notes__append_content", `{"filepath":".flowgate/state/x"}`, "reads [] writes [.flowgate/state/x]"},
		{"mcp__s3__upload_file", `{"file_path":"a","bucket":"b"}`, "reads [a] writes []"},
		{"mcp__filesystem__move_file", `{"source":"a","destination":"b"}`, "reads [] writes [a b]"},
		{"mcp__filesystem__copy_file", `{"source":"a","destination":"b"}`, "reads [a] writes [b]"},
		{"mcp__filesystem__read_multiple_files", `{"paths":["a","b"]}`, "reads [a b] writes []"},
		{"mcp__filesystem__list_directory", `{"path":"a"}`, "reads [] writes []"},
		{"mcp__filesystem__get_file_info", `{"path":"a"}`, "reads [] writes []"},
		{"mcp__filesystem__create_directory", `{"path":"a"}`, "reads [] writes []"},
		{"mcp__write__get_edit_history", `{"file":"a"}`, "reads [a] writes []"},
		{"mcp__serena__replace_symbol_body", `{"relative_path":"a","body":"x"}`, "reads [] writes [a]"},
		{"mcp__serena__find_symbol", `{"relative_path":"a"}`, "reads [] writes []"},
		{"mcp__ide__findAndReplace", `{"pathInProject":"a"}`, "reads [] writes [a]"},
		{"mcp__editor__str_replace_editor", `{"command":"view","path":"a"}`, "reads [a] writes []"},
		{"mcp__browser__screenshot", `{"output_path":"a"}`, "reads [] writes [a]"},
		{"mcp__github__create_or_update_file", `{"owner":"o","repo":"r","path":"a","content":"x"}`, "reads [] writes []"},
		{"mcp_fs_delete_file", `{"filePath":"a"}`, "reads [] writes [a]"},
		{"filesystem-write_file", `{"files":[{"path":"a"},7]}`, "reads [] writes [a]"},
		{"MCP:write_file", `"not an object"`, "reads [] writes []"},
	} {
		event := newSession(t, "claude").send("PreToolUse", fmt.Sprintf(`"tool_name":%q,"tool_input":%s`, c.tool, c.input)).Event
		if got := fmt.Sprint("reads ", event.Reads, " writes ", event.Writes); got != c.want || event.Kind != engine.KindOther {
			t.Errorf("%s %s: %s, of kind %s; want %s", c.tool, c.input, got, event.Kind, c.want)
		}
	}
}

func TestCursorFindsTheSessionOfASubagentThatNamesNone(t *testing.T) {
	s := newSession(t, "cursor")
	callerIs := func(conversation, want string) {
		t.Helper()
		s.id = conversation
		if call := s.send("preToolUse", `"tool_name":"Write"`); call.Session+" "+call.Event.Agent != want {
			t.Errorf("%s is taken for %q %q, want %q", conversation, call.Session, call.Event.Agent, want)
		}
	}
	for _, s.id = range []string{"other", "parent"} {
		s.send("beforeSubmitPrompt", `"prompt":"Go."`)
	}
	const task = `"tool_name":"Task","tool_use_id":"t1","tool_input":{"subagent_type":"verifier"}`
	s.send("preToolUse", task)
	callerIs("child", "parent verifier")
	callerIs("other", "other ")
	callerIs("parent", "parent ")
	s.send("postToolUse", task)
	callerIs("child", "parent verifier")
	callerIs("stranger", "stranger ")
}
