package hosts

import (
	"strings"
	"testing"

	"github.com/flowgate/flowgate/engine"
)

func TestRepliesTakeEachHostsShape(t *testing.T) {
	refuse := engine.Outcome{Decision: engine.Refuse, Reason: "flowgate: no"}
	confirm := engine.Outcome{Decision: engine.Confirm, Reason: "sure?"}
	context := engine.Outcome{ToAgent: "a < b"}
	both := engine.Outcome{Decision: engine.Refuse, Reason: "no", ToAgent: "try this", ToPerson: "moved"}
	const sub = `"agent_id":"a1","agent_type":"verifier"`
	tests := []struct {
		host, hook string
		outcome    engine.Outcome
		want       string
	}{
		{"claude", "PreToolUse", refuse, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"flowgate: no"}}`},
		{"claude", "PreToolUse", confirm, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask","permissionDecisionReason":"flowgate: sure?"}}`},
		{"claude", "PreToolUse", context, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","additionalContext":"a < b"}}`},
		{"claude", "PostToolUseFailure", refuse, `{"hookSpecificOutput":{"hookEventName":"PostToolUseFailure","additionalContext":"flowgate: no"}}`},
		{"claude", "UserPromptSubmit", refuse, `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"flowgate: no"}}`},
		{"claude", "Stop", both, `{"decision":"block","reason":"flowgate: no\n\ntry this","systemMessage":"moved"}`},
		{"claude", "Stop", context, ``},
		{"claude", "SubagentStop", refuse, `{"decision":"block","reason":"flowgate: no"}`},
		{"claude", "PreCompact", refuse, ``},
		{"codex", "PreToolUse", confirm, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"flowgate: sure?\n\n` + cannotAsk + `"}}`},
		{"gemini", "BeforeTool", both, `{"decision":"deny","reason":"flowgate: no\n\ntry this","systemMessage":"moved"}`},
		{"gemini", "BeforeTool", confirm, `{"decision":"deny","reason":"flowgate: sure?\n\n` + cannotAsk + `"}`},
		{"gemini", "AfterTool", context, `{"hookSpecificOutput":{"hookEventName":"AfterTool","additionalContext":"a < b"}}`},
		{"gemini", "AfterAgent", refuse, `{"decision":"block","reason":"flowgate: no"}`},
		{"copilot", "preToolUse", confirm, `{"permissionDecision":"ask","permissionDecisionReason":"flowgate: sure?"}`},
		{"copilot", "agentStop", both, `{"type":"progress","message":"moved"}` + "\n" + `{"decision":"block","reason":"flowgate: no\n\ntry this"}`},
		{"copilot/claude", "PreToolUse", refuse, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"flowgate: no"}}`},
		{"copilot/claude", "PostToolUse", context, `{"additionalContext":"a < b"}`},
		{"cursor", "preToolUse", refuse, `{"permission":"deny","agent_message":"flowgate: no","user_message":"flowgate: no"}`},
		{"cursor", "preToolUse", engine.Outcome{ToPerson: "moved"}, ``},
		{"cursor", "postToolUse", context, `{"additional_context":"a < b"}`},
		{"cursor/claude", "stop", refuse, `{"followup_message":"flowgate: no"}`},
	}
	for _, test := range tests {
		t.Run(test.host+" "+test.hook, func(t *testing.T) {
			fields := ""
			if test.hook == "SubagentStop" {
				fields = sub
			}
			call := newSession(t, test.host).send(test.hook, fields)
			if got := strings.TrimSuffix(string(call.Reply(test.outcome)), "\n"); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
			if got := call.Reply(engine.Outcome{}); got != nil {
				t.Errorf("with nothing to say, it said %s", got)
			}
		})
	}
}

func TestFailureTellsThePersonAndDecidesNothing(t *testing.T) {
	for host, want := range map[string]string{
		"gemini":  `{"systemMessage":"flowgate: broke"}`,
		"copilot": `{"type":"progress","message":"flowgate: broke"}`,
		"typo":    `{"systemMessage":"flowgate: broke"}`,
	} {
		if got := string(Failure(host, "broke")); got != want+"\n" {
			t.Errorf("%s: got %s, want %s", host, got, want)
		}
	}
}
