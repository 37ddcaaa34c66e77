package clienttest

import (
	"fmt"
	"regexp"
	"strings"
)

type codex struct{}

func (codex) prepare(p *Project, modelURL string) []string {
	p.writeHome(".codex/config.toml", fmt.Sprintf(`model = "gpt-5.5"
model_provider = "scripted"
sandbox_mode = "workspace-write"
# The sandbox would put folders of its own in /tmp, where other tests are at work.
sandbox_workspace_write.exclude_slash_tmp = true
check_for_update_on_startup = false
analytics.enabled = false
model_providers.scripted = { name = "scripted", base_url = "%s/v1", env_key = "SCRIPTED_KEY", wire_api = "responses" }
projects.%q.trust_level = "trusted"
`, modelURL, p.Dir))
	return []string{"SCRIPTED_KEY=dummy"}
}

// args stands in for the person's review of the hooks with a flag.
func (codex) args(p *Project, prompt string) []string {
	args := []string{"exec", "--dangerously-bypass-hook-trust"}
	if p.started {
		args = append(args, "resume", "--last")
	}
	return append(args, prompt)
}

func (codex) takesTurn(path string, body request) bool {
	return path == "/v1/responses" && body.offersTools()
}

func (codex) move(_ *Project, turn Turn, _ bool) move {
	switch turn.kind {
	case write:
		lines := "+" + strings.ReplaceAll(strings.TrimSuffix(turn.text, "\n"), "\n", "\n+")
		return move{tool: "apply_patch", input: "*** Begin Patch\n*** Add File: " + turn.subject + "\n" + lines + "\n*** End Patch\n"}
	case shell:
		return move{tool: "exec_command", input: object{"cmd": turn.subject, "yield_time_ms": 30000}}
	case delegate:
		return move{tool: "spawn_agent", input: object{"agent_type": turn.subject, "message": turn.text}}
	case await:
		var targets []string
		if spawned := regexp.MustCompile(`"agent_id":"([^"]+)"`).FindStringSubmatch(turn.text); spawned != nil {
			targets = spawned[1:]
		}
		return move{tool: "wait_agent", input: object{"targets": targets, "timeout_ms": 120000}}
	}
	return move{words: turn.text}
}

func (codex) respond(path string, m move) (contentType, body string) {
	if path != "/v1/responses" {
		return "", ""
	}
	item := object{"type": "function_call", "call_id": m.id, "name": m.tool, "arguments": encode(m.input)}
	switch {
	case m.tool == "":
		item = object{"type": "message", "id": m.id, "role": "assistant", "content": []object{{"type": "output_text", "text": m.words}}}
	case m.tool == "apply_patch":
		item = object{"type": "custom_tool_call", "call_id": m.id, "name": m.tool, "input": m.input}
	case strings.HasSuffix(m.tool, "_agent"):
		item["namespace"] = "multi_agent_v1"
	}
	usage := object{"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}
	return stream(
		object{"type": "response.created", "response": object{"id": "r_" + m.id}},
		object{"type": "response.output_item.done", "item": item},
		object{"type": "response.completed", "response": object{"id": "r_" + m.id, "usage": usage}},
	)
}
