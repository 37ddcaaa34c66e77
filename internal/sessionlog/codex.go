package sessionlog

import (
	"cmp"
	"encoding/json"
	"strings"
)

type codexPayload struct {
	Type      string          `json:"type"`
	ID        string          `json:"id"`
	Cwd       string          `json:"cwd"`
	TurnID    string          `json:"turn_id"`
	Message   string          `json:"message"`
	CallID    string          `json:"call_id"`
	Name      string          `json:"name"`
	Input     string          `json:"input"`
	Arguments json.RawMessage `json:"arguments"`
	Output    json.RawMessage `json:"output"`
}

func (s *session) readCodex(kind string, data json.RawMessage) {
	var p codexPayload
	if json.Unmarshal(data, &p) != nil {
		s.reader.Damaged++
		return
	}
	s.host = "codex"
	switch kind {
	case "session_meta":
		// The second one, in a forked session, is its parent's.
		s.id, s.dir = cmp.Or(s.id, p.ID), cmp.Or(s.dir, p.Cwd)
	case "turn_context":
		s.dir = cmp.Or(p.Cwd, s.dir)
	case "compacted":
		if !s.repeats(s.inTurn(string(data))) {
			s.emit(Event{Kind: Compaction})
		}
	case "event_msg", "response_item":
		s.readCodexItem(p)
	default:
		s.reader.Unknown++
	}
}

func (s *session) readCodexItem(p codexPayload) {
	switch p.Type {
	case "task_started":
		s.stop(false)
		s.turn = p.TurnID
	case "user_message":
		if !s.repeats(s.inTurn(p.Message)) {
			s.prompt(p.Message)
		}
	case "task_complete", "turn_aborted":
		s.stop(p.Type == "turn_aborted")
	case "function_call":
		tool, input := codexCall(p.Name, p.Arguments)
		s.before(p.CallID, tool, input)
	case "custom_tool_call":
		s.before(p.CallID, p.Name, commandInput(p.Input))
	case "function_call_output", "custom_tool_call_output":
		s.after(Event{Call: p.CallID, Failed: codexFailed(p.Output)})
	case "message", "reasoning", "agent_message", "agent_reasoning", "token_count", "context_compacted", "thread_name_updated",
		"web_search_call", "dynamic_tool_call_request", "dynamic_tool_call_response":
	default:
		// These tell again, for the screen, of a call that has lines of its own.
		if !strings.HasSuffix(p.Type, "_begin") && !strings.HasSuffix(p.Type, "_end") {
			s.reader.Unknown++
		}
	}
}

// inTurn makes an id for a line that has none. A fork keeps the ids of turns.
func (s *session) inTurn(content string) string {
	if s.turn == "" {
		return ""
	}
	return s.turn + " " + content
}

// codexCall gives a call as hooks get it, where each shell tool is named Bash.
// There is no input if the arguments are damaged.
func codexCall(name string, quoted json.RawMessage) (tool string, input json.RawMessage) {
	var arguments string
	if json.Unmarshal(quoted, &arguments) != nil || json.Unmarshal([]byte(arguments), &input) != nil {
		return name, nil
	}
	if name != "exec_command" && name != "shell_command" {
		return name, input
	}
	var line struct{ Cmd, Command string }
	if json.Unmarshal(input, &line) != nil {
		return name, nil
	}
	return "Bash", commandInput(cmp.Or(line.Cmd, line.Command))
}

func commandInput(command string) json.RawMessage {
	input, _ := json.Marshal(map[string]string{"command": command}) // Text always encodes.
	return input
}

// codexFailed looks for an exit code, which many results lack.
func codexFailed(result json.RawMessage) bool {
	var output content
	_ = json.Unmarshal(result, &output) // A result of another shape shows no failure.
	words := output.text()
	var wrapped struct {
		Metadata struct {
			ExitCode int `json:"exit_code"`
		} `json:"metadata"`
	}
	if json.Unmarshal([]byte(words), &wrapped) == nil {
		return wrapped.Metadata.ExitCode != 0
	}
	header, _, _ := strings.Cut(words, "\nOutput:")
	for line := range strings.Lines(header) {
		for _, label := range []string{"Process exited with code ", "Exit code: "} {
			if code, found := strings.CutPrefix(line, label); found {
				return strings.TrimSpace(code) != "0"
			}
		}
	}
	return strings.HasPrefix(words, "apply_patch verification failed") || strings.HasPrefix(words, "exec_command failed")
}
