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
	GitBranch        string `json:"gitBranch"`
	AgentID          string `json:"agentId"`
	ToolDenialKind   string `json:"toolDenialKind"`
	PermissionMode   string `json:"permissionMode"`
	PlanContent      string `json:"planContent"`
	IsSidechain      bool   `json:"isSidechain"`
	IsMeta           bool   `json:"isMeta"`
	IsCompactSummary bool   `json:"isCompactSummary"`
	Message          struct {
		Model   string  `json:"model"`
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
	// Content is that of a result, which matters only if it is an error.
	Content json.RawMessage `json:"content"`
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

func (s *session) readClaude(kind string, line *claudeLine, isMisfit bool) {
	switch kind {
	case "user", "assistant", "system", "attachment":
	case "summary", "progress", "file-history-snapshot", "queue-operation", "last-prompt", "mode", "permission-mode",
		"ai-title", "custom-title", "agent-name", "pr-link", "bridge-session", "atis-latch", "tools-used", "call-started",
		"cost-state", "api-request", "api-request-route", "api-request-shape", "api-request-blob":
		return
	default:
		s.reader.Unknown++
		return
	}
	if isMisfit && (kind == "user" || kind == "assistant") {
		s.reader.Damaged++
		return
	}
	s.host, s.id, s.dir, s.branch = "claude", cmp.Or(line.SessionID, s.id), cmp.Or(line.Cwd, s.dir), cmp.Or(line.GitBranch, s.branch)
	// Older clients wrote their subagents' lines among the session's own.
	if s.agent = ""; line.IsSidechain && s.log.Agent == "" {
		s.agent = cmp.Or(line.AgentID, "unknown")
	}
	results := false
	for _, b := range line.Message.Content {
		switch b.Type {
		case "tool_use":
			s.before(b.ID, b.Name, b.Input, "")
		case "tool_result":
			results = true
			result := claudeResult(b, line)
			s.after(b.ToolUseID, result)
			s.planning = s.planning && result.Plan == ""
		}
	}
	if mode := line.Attachment.Type; strings.HasPrefix(mode, "plan_mode") {
		s.planning = mode != "plan_mode_exit"
	}
	words := line.Message.Content.text()
	switch {
	case s.agent != "", line.IsCompactSummary:
	case line.IsMeta:
		if strings.HasPrefix(words, "Stop hook feedback:") && s.log.Agent != "" {
			s.stop(false)
		}
	case kind == "assistant":
		if words != "" && line.Message.Model != "<synthetic>" && (line.UUID == "" || s.reader.seen.add(line.UUID)) {
			s.work()
			s.reply = words
		}
	case kind == "user" && strings.HasPrefix(words, "[Request interrupted"):
		s.stop(true)
	case kind == "user" && !results && isTyped(words) && !s.repeats(line.UUID):
		s.stop(false)
		if s.planning = line.PermissionMode == "plan"; line.PlanContent != "" {
			s.emit(Event{Kind: Prompt, Result: Result{Plan: line.PlanContent}})
		} else {
			s.prompt(words)
		}
	case s.log.Agent != "":
		// A subagent's compactions are not the session's.
	case line.Attachment.Type == "queued_command" && isTyped(line.Attachment.Prompt.text()) && !s.repeats(line.UUID):
		// The person typed this while the agent worked, and the turn goes on.
		s.prompt(line.Attachment.Prompt.text())
	case line.Subtype == "stop_hook_summary", line.Subtype == "turn_duration":
		s.stop(false)
	case line.Subtype == "compact_boundary" && !s.repeats(line.UUID):
		s.emit(Event{Kind: Compaction})
	}
}

// isTyped tells the person's words to the agent from what the client writes in
// their name, and from the client's own commands, such as /model.
func isTyped(words string) bool {
	words = strings.TrimSpace(words)
	return words != "" && !beginsWith(words, "<task-notification>", "<local-command", "<bash-", "<command-name>")
}

func beginsWith(words string, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(words, mark) })
}

func claudeResult(b block, line *claudeLine) Result {
	if b.IsError {
		var said content
		_ = json.Unmarshal(b.Content, &said) // An error of another shape is a plain failure.
		denied := beginsWith(said.text(), "The user doesn't want", "PreToolUse:", "Permission ", "<tool_use_error>", "flowgate: ")
		return Result{Failed: true, Denied: denied || line.ToolDenialKind != ""}
	}
	var details struct {
		Type         string            `json:"type"`
		OldString    string            `json:"oldString"`
		OriginalFile string            `json:"originalFile"`
		Plan         string            `json:"plan"`
		Answers      map[string]string `json:"answers"`
	}
	_ = json.Unmarshal(line.ToolUseResult, &details) // Details of another shape tell of no edit.
	existed := details.Type == "update" || details.OldString != "" || details.OriginalFile != ""
	return Result{Existed: existed, Original: details.OriginalFile, Answers: details.Answers, Plan: details.Plan}
}
