package hosts

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

// VS Code's own agent runs the hooks of Copilot CLI and of Claude Code, in a
// dialect of its own. It has nothing else to install, and so shares Copilot's name and
// files. The adapter follows its manual and source, and has not met the real editor.
var vscode = &Host{
	Name:           copilot.Name,
	Title:          "VS Code",
	File:           copilot.File,
	Events:         copilot.Events,
	TimeoutKey:     copilot.TimeoutKey,
	TimeoutUnit:    copilot.TimeoutUnit,
	settings:       copilot.settings,
	defaultTimeout: 30 * time.Second,
	project:        func(_ *Call, payload object) string { return payload.text("cwd") },
	shellVariable:  "COPILOT_AGENT",
	asks:           true,
	read:           readVSCode,
	reply:          replyVSCode,
}

// isVSCode tells VS Code from Copilot CLI, which also sends a timestamp and
// Claude Code's event names to a hook that is registered under those.
func (c *Call) isVSCode(payload object) bool {
	if !payload.has("hook_event_name") || !payload.has("timestamp") {
		return false
	}
	if strings.Contains(strings.ToLower(payload.text("transcript_path")), "github.copilot-chat") {
		return true
	}
	if c.getenv("COPILOT_PROJECT_DIR") != "" {
		return false
	}
	// A payload that is played back by hand has only its fields to go by.
	switch c.hook {
	case "PreToolUse", "PostToolUse":
		ofCLI := []string{"", "Read", "Grep", "Glob", "Write", "Edit", "Bash", "Task", "Agent"}
		return !slices.Contains(ofCLI, payload.text("tool_name")) && !payload.has("tool_result")
	case "Stop", "SubagentStop":
		return payload.has("stop_hook_active") && !payload.has("stop_reason")
	case "SessionStart", "UserPromptSubmit", "SubagentStart":
		return !payload.has("initial_prompt") && !payload.has("parent_agent_id")
	}
	return false
}

func readVSCode(c *Call, payload object) {
	switch c.hook {
	case "SessionStart":
		c.raise(flow.SessionStart, heard)
		c.Event.Source = "startup"
	case "UserPromptSubmit":
		if prompt := payload.text("prompt"); !isTerminalNotice(prompt) && !c.isSubagentsTask(prompt) {
			c.promptUnlessEcho(prompt, heard)
		}
	case "SubagentStart":
		c.notes.write(c.taskNote("started", c.agentID), "")
		readClaudeEvent(c, payload)
	case "Stop":
		// The main agent waits for its subagents, so none is left.
		c.notes.forget(c.notes.path(c.Session, taskNotes))
		c.forgetAgents()
		readClaudeEvent(c, payload)
	case "PreToolUse", "PostToolUse":
		readClaudeEvent(c, payload)
		readVSCodeTool(c, payload)
	case "SubagentStop":
		c.notes.forget(c.taskNote("started", c.agentID))
		readClaudeEvent(c, payload)
	case "PreCompact":
		readClaudeEvent(c, payload)
	}
	c.trackAgents()
}

// taskNotes has the tasks that the agent has "given", and the subagents that have "started" and not yet been sent theirs.
const taskNotes = "delegations"

func (c *Call) taskNote(kind, key string) string {
	sum := sha256.Sum256([]byte(strings.TrimSpace(key)))
	return c.notes.path(c.Session, taskNotes, kind, hex.EncodeToString(sum[:8]))
}

// isSubagentsTask reports whether a prompt is the one that follows a subagent's
// start, which is not marked. A start may have none, so after a moment only the words of a given task count.
func (c *Call) isSubagentsTask(prompt string) bool {
	_, given := c.notes.read(c.taskNote("given", prompt))
	folder := c.notes.path(c.Session, taskNotes, "started")
	return slices.ContainsFunc(c.notes.list(folder), func(start fs.DirEntry) bool {
		info, err := start.Info()
		return err == nil && (given || time.Since(info.ModTime()) < spawnTime) && c.notes.take(filepath.Join(folder, start.Name()))
	})
}

// readTerminalResult judges a command by the text that the model is given, as
// there is no exit code. Success has no mark of its own, and every other end has.
func readTerminalResult(c *Call, result string) {
	const exited = "Command exited with code "
	notEnded := []string{
		exited, "Note: Command timed out", "Note: This terminal execution was moved", "Note: The user manually edited",
		"The command opened the alternate buffer", "The user chose to skip", "Tool execution denied", "Large tool result",
	}
	result = strings.TrimSpace(result)
	c.Event.Failed = strings.HasPrefix(result[strings.LastIndex(result, "\n")+1:], exited)
	c.Event.Unsettled = !c.Event.Failed && (result == "" || strings.Contains(result, " running in terminal ") ||
		slices.ContainsFunc(notEnded, func(mark string) bool { return strings.Contains("\n"+result, "\n"+mark) }))
}

// isTerminalNotice knows the prompt by which VS Code says that a command has ended or wants input.
func isTerminalNotice(prompt string) bool {
	head, _, _ := strings.Cut(prompt, "\n")
	return strings.HasPrefix(head, "[Terminal ") && strings.Contains(head, " notification: ")
}

func readVSCodeTool(c *Call, payload object) {
	input := payload.object("tool_input")
	c.Event.Kind = engine.KindOther
	switch path := input.text("filePath"); c.Event.Tool {
	case "read_file", "view_image":
		c.reads(path)
	case "list_dir", "file_search", "grep_search", "semantic_search", "get_errors", "get_changed_files":
		c.Event.Kind = engine.KindRead
	case "create_file":
		c.edits(engine.Edit{Path: path, New: input.text("content"), Whole: true})
	case "replace_string_in_file":
		c.edits(replacement(input))
	case "multi_replace_string_in_file":
		var edits []engine.Edit
		for _, one := range input.objects("replacements") {
			edits = append(edits, replacement(one))
		}
		c.edits(edits...)
	case "insert_edit_into_file", "edit_notebook_file":
		// A cell's code may come as a list of lines.
		c.edits(engine.Edit{Path: path, New: cmp.Or(input.text("code", "newCode"), strings.Join(member[[]string](input, "newCode"), "\n"))})
	case "editFiles":
		c.Event.Kind, c.Event.Writes = engine.KindWrite, member[[]string](input, "files")
	case "apply_patch":
		c.patches(input.text("input"))
	case "run_in_terminal":
		c.runs(input.text("command"))
		if c.hook == "PostToolUse" {
			readTerminalResult(c, payload.text("tool_response"))
			c.Event.Unsettled = c.Event.Unsettled || member[bool](input, "isBackground") || input.text("mode") == "async"
		}
	case "send_to_terminal":
		c.runs(input.text("command"))
		c.Event.Unsettled = c.hook == "PostToolUse"
	case "create_and_run_task":
		task := input.object("task")
		c.runs(strings.Join(append([]string{task.text("command")}, member[[]string](task, "args")...), " "))
		c.Event.Unsettled = c.hook == "PostToolUse"
	case "runSubagent", "search_subagent", "execution_subagent":
		c.Event.Kind = engine.KindAgent
		if c.hook == "PreToolUse" {
			c.notes.write(c.taskNote("given", input.text("prompt", "query")), "")
		}
		return
	}
	// A subagent's calls look like those of the main agent, which waits meanwhile.
	working := c.workingAgents()
	c.Event.Agent = cmp.Or(c.Event.Agent, soleType(working))
	for id, agentType := range working {
		c.agentBegan(id, agentType)
	}
}

// vscodeReply is for the two events whose reply is not as Claude Code's.
type vscodeReply struct {
	SystemMessage string       `json:"systemMessage,omitempty"`
	Context       string       `json:"additionalContext,omitempty"`
	Specific      vscodeOutput `json:"hookSpecificOutput"`
}

type vscodeOutput struct {
	Event    string `json:"hookEventName"`
	Decision verb   `json:"decision,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Context  string `json:"additionalContext,omitempty"`
}

func replyVSCode(c *Call, a answer) []byte {
	// A prompt's payload can be the same as the CLI's, so its context is where each looks for it.
	if c.hook == "Stop" && a.verb == block || c.hook == "UserPromptSubmit" && a.context != "" {
		return jsonLine(vscodeReply{a.notice, a.context, vscodeOutput{c.hook, a.verb, a.reason, a.context}})
	}
	return replyClaude(c, a)
}
