package clienttest

import "path/filepath"

type claude struct{}

func (claude) prepare(p *Project, modelURL string) []string {
	// A project's permissions count only once the person has trusted its folder.
	// The other two keys answer the questions that the terminal interface starts with.
	p.writeHome(".claude.json", encode(object{
		"projects":               object{p.Dir: object{"hasTrustDialogAccepted": true}},
		"hasCompletedOnboarding": true, "customApiKeyResponses": object{"approved": []string{"dummy"}},
	}))
	return []string{
		"ANTHROPIC_BASE_URL=" + modelURL, "ANTHROPIC_API_KEY=dummy",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1",
	}
}

func (claude) args(p *Project, prompt string) []string {
	args := []string{
		"-p", prompt, "--output-format", "stream-json", "--verbose", "--include-hook-events",
		"--permission-mode", "acceptEdits",
	}
	if !p.AsksForShell {
		args = append(args, "--allowedTools", "Bash")
	}
	if p.started {
		args = append(args, "--continue")
	}
	return args
}

func (claude) takesTurn(path string, body request) bool {
	return path == "/v1/messages" && body.offersTools()
}

func (claude) move(p *Project, turn Turn, _ bool) move {
	switch turn.kind {
	case write:
		return move{tool: "Write", input: object{"file_path": filepath.Join(p.Dir, turn.subject), "content": turn.text}}
	case shell:
		return move{tool: "Bash", input: object{"command": turn.subject}}
	case delegate:
		input := object{"subagent_type": turn.subject, "prompt": turn.text, "description": "A task", "run_in_background": turn.background}
		if turn.isolated {
			input["isolation"] = "worktree"
		}
		return move{tool: "Agent", input: input}
	}
	return move{words: turn.text}
}

func (claude) respond(path string, m move) (contentType, body string) {
	if path != "/v1/messages" {
		return "", ""
	}
	block, delta, reason := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": m.words}, "end_turn"
	if m.tool != "" {
		block = object{"type": "tool_use", "id": m.id, "name": m.tool, "input": object{}}
		delta, reason = object{"type": "input_json_delta", "partial_json": encode(m.input)}, "tool_use"
	}
	usage := object{"input_tokens": 10, "output_tokens": 1}
	return stream(
		object{"type": "message_start", "message": object{
			"id": "msg_" + m.id, "type": "message", "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage,
		}},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": reason}, "usage": usage},
		object{"type": "message_stop"},
	)
}
