package sessionlog

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/shell"
)

type codexPayload struct {
	Type      string          `json:"type"`
	ID        string          `json:"id"`
	Cwd       string          `json:"cwd"`
	TurnID    string          `json:"turn_id"`
	Message   string          `json:"message"`
	Reply     string          `json:"last_agent_message"`
	CallID    string          `json:"call_id"`
	Name      string          `json:"name"`
	Input     string          `json:"input"`
	Arguments string          `json:"arguments"`
	Output    json.RawMessage `json:"output"`
	Item      codexItem       `json:"item"`

	Git    struct{ Branch string } `json:"git"`
	Parent string                  `json:"parent_thread_id"`
	Role   string                  `json:"agent_role"`
	Source struct {
		Subagent struct {
			Spawn struct {
				Parent string `json:"parent_thread_id"`
			} `json:"thread_spawn"`
		} `json:"subagent"`
	} `json:"source"`
}

// codexItem is something finished, as newer clients record it.
type codexItem struct {
	Type    string   `json:"type"`
	ID      string   `json:"id"`
	Content content  `json:"content"`
	Command []string `json:"command"`
	Cwd     string   `json:"cwd"`
	Source  string   `json:"source"`
	Status  string   `json:"status"`
	Changes map[string]struct {
		Type    string `json:"type"`
		Content string `json:"content"`
		Diff    string `json:"unified_diff"`
		MovedTo string `json:"move_path"`
	} `json:"changes"`
}

func (s *session) readCodex(kind string, p *codexPayload) {
	switch kind {
	case "session_meta":
		// The second one, in a forked session, is its parent's.
		if s.id == "" {
			s.id, s.dir, s.branch = p.ID, p.Cwd, p.Git.Branch
			s.parent, s.role = cmp.Or(p.Source.Subagent.Spawn.Parent, p.Parent), p.Role
		}
	case "turn_context":
		s.dir = cmp.Or(p.Cwd, s.dir)
	case "compacted":
		if s.host = "codex"; s.log.Agent == "" && !s.repeats(s.inTurn("compacted "+p.Message)) {
			s.emit(Event{Kind: Compaction})
		}
	case "event_msg", "response_item":
		s.host = "codex"
		s.readCodexEvent(p)
	case "world_state", "token_usage_record":
	default:
		s.reader.Unknown++
		return
	}
	s.host = "codex"
}

func (s *session) readCodexEvent(p *codexPayload) {
	switch p.Type {
	case "task_started":
		s.stop(false)
		s.turn = p.TurnID
	case "user_message":
		s.codexPrompt(p.Message)
	case "agent_message":
		s.reply = p.Message
	case "item_completed":
		s.readCodexItem(&p.Item)
	case "task_complete", "turn_aborted":
		s.reply, s.active = cmp.Or(p.Reply, s.reply), s.now
		s.stop(p.Type == "turn_aborted")
	case "function_call":
		tool, input, workdir := codexCall(p.Name, p.Arguments)
		s.before(p.CallID, tool, input, s.within(workdir))
	case "custom_tool_call":
		// A script raises no hook. The calls that it makes do, and each is recorded as an item.
		if p.Name != "exec" {
			s.before(p.CallID, p.Name, commandInput(p.Input), "")
		}
	case "function_call_output", "custom_tool_call_output":
		s.after(p.CallID, codexResult(p.Output))
	case "message", "reasoning", "agent_reasoning", "token_count", "context_compacted", "thread_name_updated", "thread_settings_applied",
		"web_search_call", "dynamic_tool_call_request", "dynamic_tool_call_response":
	default:
		// These tell again, for the screen, of a call that has lines of its own.
		if !strings.HasSuffix(p.Type, "_begin") && !strings.HasSuffix(p.Type, "_end") {
			s.reader.Unknown++
		}
	}
}

func (s *session) codexPrompt(words string) {
	if !s.repeats(s.inTurn(words)) {
		s.prompt(words)
	}
}

func (s *session) readCodexItem(item *codexItem) {
	// call plays one that has no lines of its own.
	call := func(tool, command, dir string) {
		if !s.reader.seen.has(item.ID) {
			s.before(item.ID, tool, commandInput(command), dir)
			s.after(item.ID, Result{Failed: item.Status != "completed", Denied: item.Status == "declined"})
		}
	}
	switch item.Type {
	case "UserMessage":
		s.codexPrompt(item.Content.text())
	case "AgentMessage":
		s.reply = item.Content.text()
	case "HookPrompt":
		// Nothing else tells of a stop that a hook refused.
		if !s.repeats(item.ID) {
			s.active = s.now
			s.stop(false)
			s.work()
		}
	case "CommandExecution":
		if len(item.Command) > 0 && item.Source != "user_shell" {
			call("Bash", item.Command[len(item.Command)-1], s.within(strings.TrimPrefix(item.Cwd, "file://")))
		}
	case "FileChange":
		call("apply_patch", item.patch(), "")
	}
}

// patch writes an item's changes as the call would have given them.
func (item *codexItem) patch() string {
	var patch strings.Builder
	patch.WriteString("*** Begin Patch\n")
	for _, file := range slices.Sorted(maps.Keys(item.Changes)) {
		switch change := item.Changes[file]; change.Type {
		case "add":
			patch.WriteString("*** Add File: " + file + "\n+" + strings.ReplaceAll(strings.TrimSuffix(change.Content, "\n"), "\n", "\n+") + "\n")
		case "delete":
			patch.WriteString("*** Delete File: " + file + "\n")
		default:
			patch.WriteString("*** Update File: " + file + "\n")
			if change.MovedTo != "" {
				patch.WriteString("*** Move to: " + change.MovedTo + "\n")
			}
			patch.WriteString(strings.TrimSuffix(change.Diff, "\n") + "\n")
		}
	}
	return patch.String() + "*** End Patch\n"
}

// within gives a call's own folder from the session's.
func (s *session) within(workdir string) string {
	if workdir == "" || IsRooted(workdir) {
		return workdir
	}
	return path.Join(s.dir, workdir)
}

// IsRooted reports whether a recorded path is absolute, on whichever system wrote it.
func IsRooted(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && (name[1:3] == ":/" || name[1:3] == `:\`)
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
func codexCall(name, arguments string) (tool string, input json.RawMessage, workdir string) {
	if json.Unmarshal([]byte(arguments), &input) != nil {
		return name, nil, ""
	}
	var call struct {
		Cmd, Workdir string
		Command      json.RawMessage
	}
	if name != "exec_command" && name != "shell_command" && name != "shell" {
		return name, input, ""
	}
	if json.Unmarshal(input, &call) != nil {
		return name, nil, ""
	}
	// The oldest of the tools takes a list, such as bash, -lc and the line.
	var words []string
	if json.Unmarshal(call.Command, &call.Cmd) != nil && json.Unmarshal(call.Command, &words) == nil {
		for _, word := range words {
			call.Cmd = strings.TrimSpace(call.Cmd + " " + shell.Quote(word))
		}
	}
	return "Bash", commandInput(call.Cmd), call.Workdir
}

func commandInput(command string) json.RawMessage {
	input, _ := json.Marshal(map[string]string{"command": command}) // Text always encodes.
	return input
}

func codexResult(result json.RawMessage) Result {
	var output content
	_ = json.Unmarshal(result, &output) // A result of another shape shows no failure.
	words := output.text()
	denied := beginsWith(words, "Command blocked by", "Tool call blocked by", "exec command rejected", "patch rejected")
	return Result{Failed: denied || codexFailed(words), Denied: denied}
}

// codexFailed looks for an exit code, which many results lack.
func codexFailed(words string) bool {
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
	return beginsWith(words, "apply_patch verification failed", "exec_command failed", "aborted by user")
}
