package clienttest

import (
	"os"
	"path/filepath"
)

type copilot struct{}

func (copilot) prepare(_ *Project, modelURL string) []string {
	return []string{
		"COPILOT_PROVIDER_BASE_URL=" + modelURL + "/v1", "COPILOT_PROVIDER_API_KEY=dummy", "COPILOT_MODEL=gpt-4.1",
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_ALLOW_ALL=true",
	}
}

func (copilot) args(p *Project, prompt string) []string {
	args := []string{"--allow-all-tools", "-p", prompt}
	if p.started {
		args = append(args, "--continue")
	}
	return args
}

func (copilot) takesTurn(path string, body request) bool {
	return path == "/v1/chat/completions" && body.offersTools()
}

func (copilot) move(p *Project, turn Turn, _ bool) move {
	switch turn.kind {
	case write:
		// `create` refuses to replace a file.
		path := filepath.Join(p.Dir, turn.subject)
		if old, err := os.ReadFile(path); err == nil {
			return move{tool: "edit", input: object{"path": path, "old_str": string(old), "new_str": turn.text}}
		}
		return move{tool: "create", input: object{"path": path, "file_text": turn.text}}
	case shell:
		return move{tool: "bash", input: object{"command": turn.subject, "description": "A command"}}
	case delegate:
		mode := "sync"
		if turn.background {
			mode = "background"
		}
		return move{tool: "task", input: object{
			"agent_type": turn.subject, "prompt": turn.text, "name": "task", "description": "A task", "mode": mode,
		}}
	}
	return move{words: turn.text}
}

func (copilot) respond(path string, m move) (contentType, body string) {
	if path != "/v1/chat/completions" {
		return "", ""
	}
	delta, reason := object{"role": "assistant", "content": m.words}, "stop"
	if m.tool != "" {
		call := object{"index": 0, "id": m.id, "type": "function", "function": object{"name": m.tool, "arguments": encode(m.input)}}
		delta, reason = object{"role": "assistant", "tool_calls": []object{call}}, "tool_calls"
	}
	contentType, body = stream(object{
		"id": "c_" + m.id, "object": "chat.completion.chunk", "created": 1, "model": "scripted",
		"choices": []object{{"index": 0, "delta": delta, "finish_reason": reason}},
		"usage":   object{"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 11},
	})
	return contentType, body + "data: [DONE]\n\n"
}
