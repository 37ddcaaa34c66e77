package hosts

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
)

var copilot = &Host{
	Name:  "copilot",
	Title: "Copilot CLI",
	File:  ".github/hooks/flowgate.json",
	Events: []string{
		"sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse", "postToolUseFailure",
		"agentStop", "subagentStart", "subagentStop", "preCompact", "sessionEnd",
	},
	TimeoutKey:      "timeoutSec",
	TimeoutUnit:     time.Second,
	settings:        []string{".github/hooks/*.json", ".github/copilot/settings*.json"},
	defaultTimeout:  30 * time.Second,
	project:         variable("COPILOT_PROJECT_DIR"),
	sessionVariable: "COPILOT_AGENT_SESSION_ID",
	// In a subagent's shell the variable names no session that a hook sees.
	shellVariable: "COPILOT_AGENT_SESSION_ID",
	asks:          true,
	read:          readCopilot,
	reply:         replyCopilot,
}

// readCopilot takes both of Copilot's dialects: its own, and the snake_case one
// that it uses for hooks registered under Claude Code's event names.
func readCopilot(c *Call, payload object) {
	main := c.agentID == ""
	switch c.hook {
	case "sessionStart", "SessionStart":
		c.raise(flow.SessionStart, heard)
		if c.Event.Source = payload.text("source"); c.Event.Source == "new" {
			c.Event.Source = "startup"
			// Nothing names a /clear, but its process lives on after an exit.
			if c.notes.hasLeftSession(c.Process) {
				c.Event.Source, c.ClearsSilently = runner.SourceClear, true
			}
		}
	case "sessionEnd", "SessionEnd":
		c.raise(flow.SessionEnd, unheard)
		if c.Event.Source = payload.text("reason"); c.Event.Source == "user_exit" {
			c.notes.leftSession(c.Process)
		}
	case "userPromptSubmitted", "UserPromptSubmit":
		if prompt := payload.text("prompt"); main && !strings.HasPrefix(prompt, "<system_notification>") {
			c.promptUnlessEcho(prompt, heard)
		}
	case "preToolUse", "PreToolUse":
		c.raise(flow.BeforeTool, heard)
		readCopilotTool(c, payload)
	case "postToolUse", "PostToolUse":
		c.raise(flow.AfterTool, heard)
		readCopilotTool(c, payload)
	case "postToolUseFailure", "PostToolUseFailure":
		c.raise(flow.AfterTool, unheard)
		c.Event.Failed = true
		readCopilotTool(c, payload)
	case "agentStop", "Stop":
		// A subagent's agentStop cannot be blocked; its subagentStop can.
		if main && len(c.workingAgents()) == 0 {
			c.stopWithEcho()
		}
	case "subagentStart", "SubagentStart":
		c.raise(flow.SubagentStart, heard)
	case "subagentStop", "SubagentStop":
		c.raise(flow.SubagentStop, unheard)
	case "preCompact", "PreCompact":
		if main {
			c.raise(flow.Compact, unheard)
			c.Event.Source = payload.text("trigger")
		}
	}
	c.trackAgents()
}

func readCopilotTool(c *Call, payload object) {
	inputKey, resultKey := "toolArgs", "toolResult"
	if payload.has("tool_name") {
		inputKey, resultKey = "tool_input", "tool_result"
	}
	c.Event.Tool, c.Event.Kind = payload.text("toolName", "tool_name"), engine.KindOther
	input := payload.object(inputKey)
	if c.Event.Input = payload[inputKey]; input == nil && payload.has(inputKey) {
		// Older releases send the object as a string. A patch stays one, and gets the key that Codex gives it.
		if c.Event.Input = []byte(payload.text(inputKey)); json.Unmarshal(c.Event.Input, &input) != nil {
			c.Event.Input = slices.Concat([]byte(`{"command":`), payload[inputKey], []byte("}"))
		}
	}
	switch c.Event.Tool {
	case "view", "Read":
		c.reads(input.text("path", "file_path"))
	case "grep", "rg", "glob", "Grep", "Glob":
		c.Event.Kind = engine.KindRead
	case "create", "edit", "apply_patch", "Write", "Edit":
		if input == nil {
			c.patches(payload.text(inputKey))
		} else {
			c.writes(input.text("path"), input)
		}
	case "bash", "powershell", "Bash":
		c.runs(input.text("command"))
		result := payload.object(resultKey).text("textResultForLlm", "text_result_for_llm")
		status := result[strings.LastIndex(result, "\n")+1:]
		kind := payload.object(resultKey).text("resultType", "result_type")
		if kind != "" && kind != "success" || strings.Contains(status, "with exit code ") && !strings.HasSuffix(status, " 0>") {
			c.Event.Failed = true
		}
		c.Event.Unsettled = input.text("mode") == "async" || input.text("mode") == "background" || strings.Contains(status, "still running")
	case "task", "Task", "Agent":
		c.Event.Kind = engine.KindAgent
		if c.Event.Name == flow.AfterTool {
			trackCopilotTask(c, input)
		}
	}
}

func trackCopilotTask(c *Call, task object) {
	if task.text("mode") == "background" && !c.Event.Failed {
		c.agentBegan(spawning, unknownAgent)
		return
	}
	// It is over, even if it failed and so had no subagentStop.
	for id, working := range c.workingAgents() {
		if working == agentType(task.text("agent_type")) {
			c.agentEnded(id)
		}
	}
}

type copilotReply struct {
	Permission       verb           `json:"permissionDecision,omitempty"`
	PermissionReason string         `json:"permissionDecisionReason,omitempty"`
	Decision         verb           `json:"decision,omitempty"`
	Reason           string         `json:"reason,omitempty"`
	Context          string         `json:"additionalContext,omitempty"`
	Specific         specificOutput `json:"hookSpecificOutput,omitzero"`
}

// copilotProgress is a line of its own, ahead of the reply.
type copilotProgress struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

func replyCopilot(c *Call, a answer) []byte {
	var reply copilotReply
	switch {
	case a.verb == block:
		reply.Decision, reply.Reason = a.verb, a.reason
	case c.hook == "PreToolUse" && (a.verb != "" || a.context != ""):
		reply.Specific = specificOutput{Event: c.hook, Decision: a.verb, Reason: a.reason, Context: a.context}
	default:
		reply.Permission, reply.PermissionReason, reply.Context = a.verb, a.reason, a.context
	}
	if a.notice == "" {
		return jsonLine(reply)
	}
	return append(jsonLine(copilotProgress{"progress", a.notice}), jsonLine(reply)...)
}
