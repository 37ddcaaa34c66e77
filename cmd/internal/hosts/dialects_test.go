package hosts

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

// ofVSCode are the fields that VS Code adds to every payload.
const ofVSCode = `"timestamp":"2026-01-02T03:04:05.000Z","transcript_path":"/s/GitHub.copilot-chat/transcripts/s1.jsonl",`

func TestToolsOfOpenCodeQwenAndVSCode(t *testing.T) {
	type event = engine.Event
	type edits = []engine.Edit
	const patch = `"*** Begin Patch\n*** Add File: a\n+y\n*** End Patch\n"`
	whole := event{Kind: "write", Writes: []string{"a"}, Edits: edits{{Path: "a", New: "y", Whole: true}}}
	part := event{Kind: "write", Writes: []string{"a"}, Edits: edits{{Path: "a", Old: "x", New: "y"}}}
	added := event{Kind: "write", Writes: []string{"a"}, Edits: edits{{Path: "a", New: "y"}}}
	patched := event{Kind: "write", Writes: []string{"a"}, Edits: edits{{Path: "a", New: "y\n", Whole: true}}}
	ran := event{Kind: "shell", Command: "make all"}
	failed, unsettled := ran, ran
	failed.Failed, unsettled.Unsettled = true, true
	for _, test := range []struct {
		host, tool, input, response string
		want                        event
	}{
		{"opencode", "read", `{"filePath":"a"}`, `{}`, event{Kind: "read", Reads: []string{"a"}}},
		{"opencode", "write", `{"filePath":"a","content":"y"}`, `{}`, whole},
		{"opencode", "edit", `{"filePath":"a","oldString":"x","newString":"y"}`, `{}`, part},
		{"opencode", "apply_patch", `{"patchText":` + patch + `}`, `{}`, patched},
		{"opencode", "bash", `{"command":"make all"}`, `{"exit":0}`, ran},
		{"opencode", "bash", `{"command":"make all"}`, `{"exit":null}`, failed},
		{"opencode", "question", `{}`, `{"answers":[["wait"],["approve"]]}`, event{Kind: "other", Answers: []string{"wait", "approve"}}},
		{"qwen", "write_file", `{"file_path":"a","content":"y"}`, `{}`, whole},
		{"qwen", "edit", `{"file_path":"a","old_string":"x","new_string":"y"}`, `{}`, part},
		{"qwen", "run_shell_command", `{"command":"make all"}`, `{"llmContent":"Output: \nExit Code: 0\nSignal: (none)"}`, ran},
		{"qwen", "run_shell_command", `{"command":"make all"}`, `{"llmContent":"Output: \nExit Code: 0\nExit Code: 1\nSignal: (none)"}`, unsettled},
		{"qwen", "ask_user_question", `{"answers":{"0":"approve"}}`, `{"returnDisplay":{"answers":[{"answer":"wait"}]}}`, event{Kind: "other", Answers: []string{"wait"}}},
		{"vscode", "read_file", `{"filePath":"a"}`, `""`, event{Kind: "read", Reads: []string{"a"}}},
		{"vscode", "create_file", `{"filePath":"a","content":"y"}`, `""`, whole},
		{"vscode", "replace_string_in_file", `{"filePath":"a","oldString":"x","newString":"y"}`, `""`, part},
		{"vscode", "multi_replace_string_in_file", `{"replacements":[{"filePath":"a","newString":"1"},{"filePath":"b"},{"filePath":"a"}]}`, `""`,
			event{Kind: "write", Writes: []string{"a", "b"}, Edits: edits{{Path: "a", New: "1"}, {Path: "b"}, {Path: "a"}}}},
		{"vscode", "insert_edit_into_file", `{"filePath":"a","code":"y"}`, `""`, added},
		{"vscode", "edit_notebook_file", `{"filePath":"a","newCode":["y"]}`, `""`, added},
		{"vscode", "apply_patch", `{"input":` + patch + `}`, `""`, patched},
		{"vscode", "run_in_terminal", `{"command":"make all"}`, `"ok"`, ran},
		{"vscode", "run_in_terminal", `{"command":"make all"}`, `"no\n\nCommand exited with code 2"`, failed},
		{"vscode", "run_in_terminal", `{"command":"make all","mode":"async"}`, `""`, unsettled},
		{"vscode", "run_in_terminal", `{"command":"make all"}`, `"Note: The tool simplified the command\nNote: Some files use a deprecated API."`, ran},
		{"vscode", "run_in_terminal", `{"command":"make all"}`, `"Note: Command timed out after 1000ms.\n\nok"`, unsettled},
		{"vscode", "run_in_terminal", `{"command":"make all"}`, `"Note: The command is running in terminal ID 7 and may be waiting for input."`, unsettled},
		{"vscode", "run_in_terminal", `{"command":"make all"}`, `"Note: The user manually edited the command to true\nok"`, unsettled},
		{"vscode", "run_in_terminal", `{"command":"make all"}`, `"Command exited with code 2\nA hint."`, unsettled},
		{"vscode", "run_in_terminal", `{"command":"make all"}`, `{}`, unsettled},
		{"vscode", "create_and_run_task", `{"task":{"command":"make","args":["all"]}}`, `""`, unsettled},
		{"vscode", "runSubagent", `{"prompt":"Look."}`, `""`, event{Kind: "agent"}},
	} {
		t.Run(test.host+" "+test.tool, func(t *testing.T) {
			host, fields := test.host, `"tool_name":"`+test.tool+`","tool_input":`+test.input+`,"tool_response":`+test.response
			if host == "vscode" {
				// Its tools tell it from Copilot CLI even without a transcript.
				host = "copilot/claude"
			}
			e := newSession(t, host).send("PostToolUse", fields).Event
			got := event{Kind: e.Kind, Reads: e.Reads, Writes: e.Writes, Edits: e.Edits, Command: e.Command, Failed: e.Failed, Unsettled: e.Unsettled, Answers: e.Answers}
			if !reflect.DeepEqual(got, test.want) {
				t.Errorf("got  %+v\nwant %+v", got, test.want)
			}
		})
	}
}

func TestOpenCodeRunsQuotesAreNotThePersons(t *testing.T) {
	for fields, want := range map[string]string{
		`"headless":true,"prompt":"\"say \\\"hi\\\" now\""`: `say "hi" now`,
		`"headless":true,"prompt":"\"a b\" \"c d\""`:        `"a b" "c d"`,
		`"headless":false,"prompt":"\"a b\""`:               `"a b"`,
	} {
		if got := newSession(t, "opencode").send("UserPromptSubmit", fields).Event.Text; got != want {
			t.Errorf("%s gave %s, want %s", fields, got, want)
		}
	}
}

func TestQwensRequestsToItsModelAreNotAllPrompts(t *testing.T) {
	s := newSession(t, "qwen")
	for _, step := range []struct{ fields, want string }{
		{`"prompt_id":"1","prompt":"Read @a\nits text","submitted_prompt":"Read @a"`, "Read @a"},
		{`"prompt_id":"1","prompt":""`, ""},
		// Another hook's reason for refusing a stop.
		{`"prompt_id":"1","prompt":"approve"`, ""},
		{`"prompt_id":"2","prompt":"approve","agent_id":"a1"`, ""},
		// Typed in Vim mode.
		{`"prompt_id":"2","prompt":"approve"`, "approve"},
	} {
		got := ""
		if call := s.send("UserPromptSubmit", step.fields); call != nil {
			got = call.Event.Text
		}
		if got != step.want {
			t.Errorf("%s gave the prompt %q, want %q", step.fields, got, step.want)
		}
	}
}

func TestQwenTellsThePersonAtTheNextStop(t *testing.T) {
	s := newSession(t, "qwen")
	if reply := s.send("PreToolUse", `"tool_name":"glob"`).Reply(engine.Outcome{ToPerson: "moved"}); reply != nil {
		t.Errorf("before the stop it said %s", reply)
	}
	t.Setenv("QWEN_PROJECT_DIR", s.dir)
	Failure("qwen", "flowgate: broke")
	for _, want := range []string{`{"systemMessage":"flowgate: an earlier call failed: broke\n\nmoved\n\ndone"}`, `{"systemMessage":"done"}`} {
		if got := strings.TrimSpace(string(s.send("Stop", "").Reply(engine.Outcome{ToPerson: "done"}))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestVSCodesCancelledSubagentLendsNobodyItsName(t *testing.T) {
	s := newSession(t, "claude")
	s.send("SubagentStart", ofVSCode+`"agent_id":"a1","agent_type":"verifier"`)
	if task := s.send("UserPromptSubmit", ofVSCode+`"prompt":"approve"`); task != nil {
		t.Error("the subagent's task counts as a prompt")
	}
	if next := s.send("UserPromptSubmit", ofVSCode+`"prompt":"Never mind."`); next == nil || next.Event.Name != flow.Prompt {
		t.Error("the person's prompt was dropped")
	}
	if agent := s.send("PreToolUse", ofVSCode+`"tool_name":"create_file"`).Event.Agent; agent != "" {
		t.Errorf("the main agent's call is credited to %s", agent)
	}
}

func TestPatienceOfOpenCodeQwenAndVSCode(t *testing.T) {
	grouped := func(host, timeout string) string {
		return `{"hooks": {"Stop": [{"hooks": [{"command": "flowgate hook ` + host + `"` + timeout + `}]}]}}`
	}
	for _, test := range []struct {
		host, fields, file, content string
		want                        time.Duration
	}{
		{"opencode", "", opencode.File, "// Ours\r\nconst command = \"flowgate hook opencode\"\r\nconst timeoutSeconds = 100\r\n", 95 * time.Second},
		{"qwen", "", qwen.File, grouped("qwen", `, "timeout": 100000`), 95 * time.Second},
		{"qwen", "", qwen.File, grouped("qwen", `, "timeout": 100`), 95 * time.Second},
		{"claude", ofVSCode, claude.File, grouped("claude", ""), 25 * time.Second},
		{"claude", ofVSCode, claude.File, grouped("claude", `, "timeout": 100`), 95 * time.Second},
		{"copilot", ofVSCode + `"hook_event_name":"Stop"`, copilot.File, `{"hooks": {"agentStop": [{"bash": "flowgate hook copilot agentStop", "timeoutSec": 100}]}}`, 95 * time.Second},
	} {
		s := newSession(t, test.host)
		s.write(test.file, test.content)
		if got := s.send("Stop", test.fields).Patience(); got != test.want {
			t.Errorf("with %s it waits %v, want %v", test.content, got, test.want)
		}
	}
}

func TestPlanModeOfOpenCodeAndQwen(t *testing.T) {
	const planning = `"permission_mode":"plan",`
	for _, host := range []string{"opencode", "qwen"} {
		if !newSession(t, host).send("Stop", planning).Event.Planning {
			t.Errorf("%s's stop in plan mode is taken for any other", host)
		}
	}
	s := newSession(t, "opencode")
	write := func(mode, path string) *Call {
		return s.send("PreToolUse", mode+`"tool_name":"write","tool_input":{"filePath":"`+path+`"}`)
	}
	s.write(".git/HEAD", "")
	if write(planning, ".opencode/plans/a.md") != nil || write("", ".opencode/plans/a.md") == nil {
		t.Error("want OpenCode's plan file let through in plan mode only")
	}
	for _, path := range []string{".opencode/plans/../../a.md", "src/.opencode/plans/a.md", "myopencode/plans/a.md", ".opencode/plans/a.go"} {
		if write(planning, path) == nil {
			t.Errorf("%s is taken for a plan", path)
		}
	}
	s = newSession(t, "qwen")
	exit := func(message string) *engine.Event {
		return s.send("PostToolUse", `"tool_name":"exit_plan_mode","tool_response":{"returnDisplay":{"message":"`+message+`","plan":"Dust."}}`).First
	}
	if accepted := exit("User approved."); accepted == nil || accepted.Name != flow.PlanAccepted || accepted.Text != "Dust." || exit("Leader approved.") != nil {
		t.Errorf("want only the person's approval to accept the plan, got %+v", accepted)
	}
}

func TestVSCodeKnowsALatePromptForATaskOnlyByItsWords(t *testing.T) {
	s := newSession(t, "claude")
	s.send("PreToolUse", ofVSCode+`"tool_name":"runSubagent","tool_input":{"prompt":"lgtm"}`)
	start := s.send("SubagentStart", ofVSCode+`"agent_id":"a1","agent_type":"verifier"`)
	earlier := time.Now().Add(-2 * spawnTime)
	if err := os.Chtimes(start.taskNote("started", "a1"), earlier, earlier); err != nil {
		t.Fatal(err)
	}
	if s.send("UserPromptSubmit", ofVSCode+`"prompt":"flowgate abort"`) == nil {
		t.Error("the person's prompt was taken for the task")
	}
	if s.send("UserPromptSubmit", ofVSCode+`"prompt":"lgtm"`) != nil {
		t.Error("the task was taken for the person's prompt")
	}
}
