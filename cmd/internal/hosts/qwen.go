package hosts

import (
	"cmp"
	"encoding/hex"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

// Qwen Code has Claude Code's events and replies, and tools like Gemini CLI's.
var qwen = &Host{
	Name:  "qwen",
	Title: "Qwen Code",
	File:  ".qwen/settings.json",
	Events: []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure",
		"Stop", "SubagentStart", "SubagentStop", "PreCompact", "SessionEnd",
	},
	// Every release reads a large number as milliseconds.
	TimeoutKey:      "timeout",
	TimeoutUnit:     time.Millisecond,
	secondsBelow:    1000,
	settings:        []string{".qwen/settings.json"},
	defaultTimeout:  60 * time.Second,
	project:         variable("QWEN_PROJECT_DIR"),
	sessionVariable: "QWEN_CODE_SESSION_ID",
	asks:            true,
	tellsAtStop:     true,
	read:            readQwen,
	reply:           replyQwen,
}

func readQwen(c *Call, payload object) {
	// It does not wait for the end of a cleared session before it starts the next.
	c.ClearsSilently = true
	if c.agentID != "" && !payload.has("agent_type") {
		// Only a subagent's start and stop name its type.
		c.Event.Agent = cmp.Or(c.workingAgents()[c.agentID], unknownAgent)
	}
	switch c.hook {
	case "UserPromptSubmit":
		if c.agentID == "" {
			readQwenPrompt(c, payload)
		}
	case "Stop":
		if c.agentID != "" {
			return
		}
		c.stopWithEcho()
		c.Event.Planning = inPlanMode(payload)
		for _, task := range payload.objects("background_tasks") {
			if task.text("status") == "running" {
				c.Event.Subagents = append(c.Event.Subagents, taskTitle(task))
			}
		}
	case "PreToolUse":
		c.raise(flow.BeforeTool, unheard)
		readQwenTool(c, payload)
	case "PostToolUse", "PostToolUseFailure":
		readClaudeEvent(c, payload)
		readQwenTool(c, payload)
		if c.agentID != "" {
			c.advice, _ = c.notes.read(c.briefNote())
			c.notes.forget(c.briefNote())
		}
	default:
		readClaudeEvent(c, payload)
	}
	// A subagent in the background outlives the person's next prompt.
	if c.agentID != "" {
		c.trackAgents()
	}
}

// readQwenPrompt picks the person's prompts out of all requests to the model: the
// hook also runs for each tool result and each refused stop. Those go on under the
// id of the turn's first prompt. What was typed is not always marked, as in Vim mode.
func readQwenPrompt(c *Call, payload object) {
	turn, note := payload.text("prompt_id"), c.notes.path(c.Session, "turn")
	last, _ := c.notes.read(note)
	goesOn := turn != "" && last == turn
	c.notes.write(note, turn)
	switch typed, prompt := payload.text("submitted_prompt"), payload.text("prompt"); {
	case typed != "":
		c.prompt(typed, heard)
	case !goesOn && strings.TrimSpace(prompt) != "":
		c.promptUnlessEcho(prompt, heard)
	}
}

func readQwenTool(c *Call, payload object) {
	input := payload.object("tool_input")
	c.Event.Tool, c.Event.Kind = payload.text("tool_name"), engine.KindOther
	switch c.Event.Tool {
	case "read_file":
		c.reads(input.text("file_path"))
	case "list_directory", "glob", "grep_search":
		c.Event.Kind = engine.KindRead
	case "write_file", "edit", "notebook_edit":
		c.writes(input.text("file_path", "notebook_path"), input)
	case "run_shell_command", "monitor":
		c.runs(input.text("command"))
		c.moveTo(input.text("directory"))
		if c.hook == "PostToolUse" {
			// Exit code 1 of grep, diff and the like counts as a success. A command in the background has none.
			result := payload.object("tool_response").text("llmContent")
			c.Event.Unsettled = !strings.HasPrefix(result[max(strings.LastIndex(result, "\nExit Code: "), 0):], "\nExit Code: 0")
		}
	case "ask_user_question":
		for _, given := range payload.object("tool_response").object("returnDisplay").objects("answers") {
			c.Event.Answers = append(c.Event.Answers, given.text("answer"))
		}
	case "exit_plan_mode":
		// A teammate's plan goes to its leader, not to the person.
		if shown := payload.object("tool_response").object("returnDisplay"); shown.text("message") == "User approved." && c.agentID == "" {
			c.planAccepted(shown.text("plan"), heard)
		}
	case "agent":
		c.Event.Kind = engine.KindAgent
	}
}

// briefNote holds a subagent's instructions from its start until its first tool result.
func (c *Call) briefNote() string {
	return c.notes.path(c.Session, "briefs", hex.EncodeToString([]byte(c.agentID)))
}

func replyQwen(c *Call, a answer) []byte {
	if c.hook == "SubagentStart" {
		// Context at the start reaches only a subagent whose definition has a place for it.
		c.notes.write(c.briefNote(), a.context)
		return nil
	}
	return replyClaude(c, a)
}
