package hosts

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyHarmlessEditsOfSettingsKeepHooks(t *testing.T) {
	const present = `{
  "model": "small",
  "permissions": {"allow": ["Read"]},
  "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "flowgate hook claude"}]}]}
}`
	type input = map[string]any
	edit := func(old, with string) input { return input{"old_string": old, "new_string": with} }
	const shared, local = ".claude/settings.json", ".claude/settings.local.json"
	cases := []struct {
		name, file, tool string
		input            input
		want             bool
	}{
		{"a new rule", shared, "Edit", edit(`"Read"`, `"Read", "Bash(go test:*)", "mcp__docs"`), true},
		{"a removed key", shared, "Edit", edit("\"model\": \"small\",\n", ""), true},
		{"another layout and model", shared, "Write", input{"content": strings.NewReplacer("\n", "", "small", "large").Replace(present)}, true},
		{"a new file", local, "Write", input{"content": `{"permissions": {"deny": ["WebFetch"]}}`}, true},
		{"two edits", shared, "MultiEdit", input{"edits": []input{edit("small", "large"), edit("Read", "Grep")}}, true},

		{"a changed hook", shared, "Edit", edit("flowgate hook claude", "true"), false},
		{"a hook in the second edit", shared, "MultiEdit", input{"edits": []input{edit("small", "large"), edit("Stop", "Other")}}, false},
		{"a hook among all matches", shared, "Edit", input{"old_string": "l", "new_string": "L", "replace_all": true}, false},
		{"no hooks left", shared, "Write", input{"content": `{"model": "small"}`}, false},
		{"hooks given twice", shared, "Edit", edit("]}\n}", "]}, \"hooks\": {}}"), false},
		{"hooks switched off", local, "Write", input{"content": `{"disableAllHooks": true}`}, false},
		{"another PATH", shared, "Edit", edit(`"model"`, `"env": {"PATH": ""}, "model"`), false},
		{"an unknown key", local, "Write", input{"content": `{"other": null}`}, false},
		{"another mode", shared, "Edit", edit(`"allow"`, `"defaultMode": "plan", "allow"`), false},
		{"a value of the wrong type", shared, "Edit", edit(`"small"`, "null"), false},
		{"a malformed rule", shared, "Edit", edit("Read", "Bash(ls"), false},
		{"a trailing comma", shared, "Edit", edit(`"Read"`, `"Read",`), false},
		{"no object", local, "Write", input{"content": "null"}, false},
		{"text that is not there", shared, "Edit", edit("medium", "large"), false},
		{"another file", "settings.json", "Write", input{"content": "{}"}, false},
	}
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, ".claude"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, content := range []string{present, "\ufeff" + strings.ReplaceAll(present, "\n", "\r\n")} {
		if err := os.WriteFile(filepath.Join(dir, shared), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			c.input["file_path"] = filepath.Join(dir, c.file)
			payload, _ := json.Marshal(input{"session_id": "s", "cwd": dir, "tool_name": c.tool, "tool_input": c.input})
			call, err := Parse("claude", "PreToolUse", payload, Options{Getenv: func(string) string { return "" }, DryRun: true})
			if err != nil {
				t.Fatal(err)
			}
			if call.Event.KeepsHooks != c.want {
				t.Errorf("%s: KeepsHooks is %v", c.name, !c.want)
			}
		}
	}
}
