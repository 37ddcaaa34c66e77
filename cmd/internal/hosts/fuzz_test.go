package hosts

import (
	"encoding/json"
	"testing"

	"github.com/flowgate/flowgate/engine"
)

func FuzzPayload(f *testing.F) {
	for _, seed := range []string{
		`{"hook_event_name":"PreToolUse","session_id":"s","tool_name":"Edit","tool_input":{"file_path":"a","edits":[{"new_string":"b"}]}}`,
		`{"hook_event_name":"PostToolUse","session_id":"s","tool_name":"apply_patch","tool_input":{"command":"*** Begin Patch\n*** Add File: a\n+b"}}`,
		`{"hook_event_name":"BeforeAgent","session_id":"s","timestamp":"t","prompt":"go"}`,
		`{"sessionId":"s","timestamp":1,"toolName":"bash","toolArgs":"{\"command\":\"ls\"}"}`,
		`{"hook_event_name":"stop","conversation_id":"s","cursor_version":"3","workspace_roots":[]}`,
		"\ufeff{}", "[", "",
	} {
		f.Add([]byte(seed), uint8(0))
	}
	f.Fuzz(func(t *testing.T, payload []byte, pick uint8) {
		for _, host := range All() {
			for _, event := range []string{"", host.Events[int(pick)%len(host.Events)]} {
				call, err := Parse(host.Name, event, payload, Options{Getenv: func(string) string { return "" }, DryRun: true})
				if err != nil || call == nil {
					continue
				}
				if reply := call.Reply(engine.Outcome{Decision: engine.Refuse, Reason: string(payload)}); len(reply) > 0 && !json.Valid(reply) {
					t.Errorf("%s replies %q", host.Name, reply)
				}
			}
		}
	})
}
