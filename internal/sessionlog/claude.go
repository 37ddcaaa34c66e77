package sessionlog

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

type claudeLine struct {
	Subtype          string `json:"subtype"`
	UUID             string `json:"uuid"`
	SessionID        string `json:"sessionId"`
	Cwd              string `json:"cwd"`
	AgentID          string `json:"agentId"`
	IsSidechain      bool   `json:"isSidechain"`
	IsMeta           bool   `json:"isMeta"`
	IsCompactSummary bool   `json:"isCompactSummary"`
	Message          struct {
		Content content `json:"content"`
	} `json:"message"`
	Attachment struct {
		Type   string  `json:"type"`
		Prompt content `json:"prompt"`
	} `json:"attachment"`
	// ToolUseResult has another shape for each tool.
	ToolUseResult json.RawMessage `json:"toolUseResult"`
}

type block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text"`
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Input     json.RawMessage `json:"input"`
	ToolUseID string          `json:"tool_use_id"`
	IsError   bool            `json:"is_error"`
}

// content is written either as a list of blocks or as plain text.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]block)(c))
	}
	*c = content{{Type: "text"}}
	return json.Unmarshal(data, &(*c)[0].Text)
}

func (c content) text() string {
	var parts []string
	for _, b := range c {
		if b.Text != "" {
			parts = append(parts, b.Text)
		}
	}
	return strings.Join(parts, "\n")
}

func (s *session) readClaude(kind string, line claudeLine) {
	switch kind {
	case "user", "assistant", "system", "attachment":
	case "summary", "progress", "file-history-snapshot", "queue-operation", "last-prompt", "mode", "permission-mode",
		"ai-title", "custom-title", "agent-name", "pr-link", "bridge-session":
		return
	default:
		s.reader.Unknown++
		return
	}
	s.host, s.id, s.dir, s.agent = "claude", cmp.Or(line.SessionID, s.id), cmp.Or(line.Cwd, s.dir), ""
	if line.IsSidechain {
		s.agent = cmp.Or(line.AgentID, "unknown")
	}
	results := false
	for _, b := range line.Message.Content {
		switch b.Type {
		case "tool_use":
			s.before(b.ID, b.Name, b.Input)
		case "tool_result":
			results = true
			s.after(claudeResult(b, line.ToolUseResult))
		}
	}
	// A subagent's prompts, stops and compactions are not the session's.
	if line.IsSidechain || line.IsMeta || line.IsCompactSummary {
		return
	}
	switch words := line.Message.Content.text(); {
	case kind == "user" && strings.HasPrefix(words, "[Request interrupted"):
		s.stop(true)
	case kind == "user" && !results && isTyped(words) && !s.repeats(line.UUID):
		s.stop(false)
		s.prompt(words)
	case line.Attachment.Type == "queued_command" && isTyped(line.Attachment.Prompt.text()) && !s.repeats(line.UUID):
		// The person typed this while the agent worked, and the turn goes on.
		s.prompt(line.Attachment.Prompt.text())
	case line.Subtype == "stop_hook_summary", line.Subtype == "turn_duration":
		s.stop(false)
	case line.Subtype == "compact_boundary" && !s.repeats(line.UUID):
		s.emit(Event{Kind: Compaction})
	}
}

// isTyped tells the person's words from what the client writes in their name.
func isTyped(words string) bool {
	words = strings.TrimSpace(words)
	return words != "" && !slices.ContainsFunc([]string{"<task-notification>", "<local-command", "<bash-"}, func(mark string) bool {
		return strings.HasPrefix(words, mark)
	})
}

func claudeResult(b block, details json.RawMessage) Event {
	var edit struct {
		Type         string `json:"type"`
		OldString    string `json:"oldString"`
		OriginalFile string `json:"originalFile"`
	}
	_ = json.Unmarshal(details, &edit) // Details of another shape tell of no edit.
	existed := edit.Type == "update" || edit.OldString != "" || edit.OriginalFile != ""
	return Event{Call: b.ToolUseID, Failed: b.IsError, Existed: existed, Original: edit.OriginalFile}
}
