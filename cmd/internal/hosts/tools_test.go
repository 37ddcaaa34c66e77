package hosts

import (
	"slices"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/engine"
)

func sendTool(t *testing.T, host, tool, input string) engine.Event {
	hook, fields := "PreToolUse", `"tool_name":"`+tool+`","tool_input":`+input
	switch host {
	case "gemini":
		hook = "BeforeTool"
	case "cursor":
		hook = "preToolUse"
	case "copilot":
		hook, fields = "preToolUse", `"toolName":"`+tool+`","toolArgs":`+input
	}
	return newSession(t, host).send(hook, fields).Event
}

func TestReadToolsNameTheirFiles(t *testing.T) {
	for _, c := range []struct{ host, tool, input, want string }{
		{"claude", "Read", `{"file_path":"/p/a","limit":5}`, "/p/a"},
		{"claude", "Grep", `{"path":"/p/a"}`, ""},
		{"codex", "view_image", `{"path":"a.png"}`, "a.png"},
		{"gemini", "read_file", `{"file_path":"a"}`, "a"},
		{"gemini", "read_many_files", `{"include":["a","b/*"]}`, "a b/*"},
		{"copilot", "view", `{"path":"/p/a"}`, "/p/a"},
		{"copilot", "grep", `{"path":"/p/a"}`, ""},
		{"copilot/claude", "Read", `{"path":"/p/a"}`, "/p/a"},
		{"cursor", "Read", `{"file_path":"/p/a"}`, "/p/a"},
	} {
		event := sendTool(t, c.host, c.tool, c.input)
		if strings.Join(event.Reads, " ") != c.want || event.Kind != engine.KindRead || string(event.Input) != c.input {
			t.Errorf("%s %s: got %+v", c.host, c.tool, event)
		}
	}
}

func TestEditToolsTellWhatTheyReplace(t *testing.T) {
	const patch = `"*** Begin Patch\n*** Update File: a\n@@\n-x\n+y\n*** End Patch"`
	whole, part := []engine.Edit{{Path: "a", New: "y", Whole: true}}, []engine.Edit{{Path: "a", Old: "x", New: "y"}}
	hunk := []engine.Edit{{Path: "a", Old: "x\n", New: "y\n"}}
	for _, c := range []struct {
		host, tool, input string
		want              []engine.Edit
	}{
		{"claude", "Write", `{"file_path":"a","content":"y"}`, whole},
		{"claude", "Edit", `{"file_path":"a","old_string":"x","new_string":"y"}`, part},
		{"claude", "Edit", `{"file_path":"a","old_string":"x","new_string":""}`, []engine.Edit{{Path: "a", Old: "x"}}},
		{"claude", "MultiEdit", `{"file_path":"a","edits":[{"old_string":"x","new_string":"y"},{"old_string":"x","new_string":"y"}]}`, slices.Repeat(part, 2)},
		{"claude", "NotebookEdit", `{"notebook_path":"a","new_source":"y"}`, []engine.Edit{{Path: "a", New: "y"}}},
		{"codex", "apply_patch", `{"command":` + patch + `}`, hunk},
		{"gemini", "write_file", `{"file_path":"a","content":"y"}`, whole},
		{"gemini", "replace", `{"file_path":"a","old_string":"x","new_string":"y"}`, part},
		{"copilot", "create", `{"path":"a","file_text":"y"}`, whole},
		{"copilot", "edit", `{"path":"a","old_str":"x","new_str":"y"}`, part},
		{"copilot", "apply_patch", patch, hunk},
		{"cursor", "StrReplace", `{"path":"a","old_string":"x","new_string":"y"}`, part},
		{"cursor", "Delete", `{"path":"a"}`, []engine.Edit{{Path: "a", Whole: true}}},
	} {
		if got := sendTool(t, c.host, c.tool, c.input).Edits; !slices.Equal(got, c.want) {
			t.Errorf("%s %s: got %+v", c.host, c.tool, got)
		}
	}
	if got := string(sendTool(t, "copilot", "apply_patch", patch).Input); got != `{"command":`+patch+`}` {
		t.Errorf("the input of a bare patch is %s", got)
	}
}

func TestAStopHasTheLastReply(t *testing.T) {
	for _, c := range []struct{ host, hook, fields string }{
		{"claude", "Stop", `"last_assistant_message":"done"`},
		{"claude", "SubagentStop", `"agent_id":"a1","agent_type":"verifier","last_assistant_message":"done"`},
		{"codex", "Stop", `"last_assistant_message":"done"`},
		{"gemini", "AfterAgent", `"prompt":"go","prompt_response":"done"`},
		{"copilot", "subagentStop", `"agentId":"a1","response":"done"`},
	} {
		if got := newSession(t, c.host).send(c.hook, c.fields).Event.Text; got != "done" {
			t.Errorf("%s %s: got %q", c.host, c.hook, got)
		}
	}
}
