package hosts

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

var claude = &Host{
	Name:  "claude",
	Title: "Claude Code",
	File:  ".claude/settings.json",
	Events: []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure",
		"Stop", "SubagentStart", "SubagentStop", "PreCompact", "SessionEnd",
	},
	TimeoutKey:      "timeout",
	TimeoutUnit:     time.Second,
	settings:        []string{".claude/settings.json", ".claude/settings.local.json"},
	defaultTimeout:  600 * time.Second,
	project:         variable("CLAUDE_PROJECT_DIR"),
	sessionVariable: "CLAUDE_CODE_SESSION_ID",
	asks:            true,
	read:            readClaude,
	reply:           replyClaude,
}

func readClaude(c *Call, payload object) {
	c.Process = cmp.Or(c.getenv("CLAUDE_PID"), c.Process)
	if c.agentID == "" {
		c.followOfferedPlan(payload)
	}
	switch c.hook {
	case "UserPromptSubmit":
		prompt := payload.text("prompt")
		if c.trackNotice(prompt); c.wasScheduled(prompt) {
			return
		}
	case "Stop":
		c.noteSchedule(payload.objects("session_crons"))
		c.readBackground(payload.objects("background_tasks"))
		c.Event.Planning = inPlanMode(payload)
	case "SubagentStop":
		// A compaction ends like a subagent that has no type.
		if payload.text("agent_type") == "" {
			return
		}
	}
	readClaudeEvent(c, payload)
	switch {
	case c.Event.Name == flow.Prompt:
		c.ageTasks()
	case c.Event.Tool != "":
		readClaudeTool(c, payload)
	}
	c.trackAgents()
}

// readClaudeEvent reads the events that Claude Code defined and Codex took over.
func readClaudeEvent(c *Call, payload object) {
	switch c.hook {
	case "PreToolUse":
		c.raise(flow.BeforeTool, heard)
		c.Event.Tool = payload.text("tool_name")
	case "PostToolUse", "PostToolUseFailure":
		c.raise(flow.AfterTool, heard)
		c.Event.Tool = payload.text("tool_name")
		c.Event.Failed = c.hook == "PostToolUseFailure"
	case "SubagentStart":
		c.raise(flow.SubagentStart, heard)
	case "SubagentStop":
		c.raise(flow.SubagentStop, unheard)
	}
	if c.agentID != "" {
		// A subagent's prompt is the main agent's words, and its compaction
		// is not the session's.
		return
	}
	switch c.hook {
	case "SessionStart":
		c.raise(flow.SessionStart, heard)
		c.Event.Source = payload.text("source")
	case "SessionEnd":
		c.raise(flow.SessionEnd, unheard)
		c.Event.Source = payload.text("reason")
	case "UserPromptSubmit":
		c.prompt(payload.text("prompt"), heard)
	case "Stop":
		// Context on a stop would keep the agent going.
		c.raise(flow.Stop, unheard)
	case "PreCompact":
		// A SessionStart follows, and carries the instructions.
		c.raise(flow.Compact, unheard)
		c.Event.Source = payload.text("trigger")
	}
}

func readClaudeTool(c *Call, payload object) {
	input, succeeded := payload.object("tool_input"), c.hook == "PostToolUse"
	c.Event.Kind = engine.KindOther
	switch c.Event.Tool {
	case "Read":
		c.reads(input.text("file_path"))
	case "Glob", "Grep":
		c.Event.Kind = engine.KindRead
	case "Write", "Edit", "NotebookEdit":
		c.writes(input.text("file_path", "notebook_path"), input)
	case "MultiEdit":
		c.writes(input.text("file_path"), input.objects("edits")...)
	case "Bash", "PowerShell", "Monitor":
		c.runs(input.text("command"))
		// Claude Code counts exit code 1 of grep, diff and the like as a success, which it then interprets.
		response := payload.object("tool_response")
		c.Event.Unsettled = c.Event.Tool == "Monitor" && response != nil || member[bool](input, "run_in_background") ||
			response.text("backgroundTaskId", "returnCodeInterpretation") != "" || member[bool](response, "interrupted")
		runsOn := response.text("backgroundTaskId") != "" || succeeded && member[bool](input, "run_in_background")
		c.Event.Background = runsOn && !runsForEver(c.Event.Command)
	case "Agent", "Task":
		c.Event.Kind = engine.KindAgent
		c.trackDelegation(payload.object("tool_response"))
	case "SendMessage":
		// A message wakes an idle teammate, whose first hook may come after the sender's stop.
		if payload.object("tool_response").has("routing") && c.agentID == "" && isFolder(c.notes.path(c.Session, "agents")) {
			c.agentBegan(spawning, unknownAgent)
		}
	case "CronCreate":
		c.noteScheduled(input, payload.object("tool_response"))
	case "CronDelete":
		if succeeded {
			c.notes.forget(c.notes.shared(scheduledNotes, input.text("id")))
		}
	case "ExitPlanMode":
		c.readPlanOffer(payload)
	case "AskUserQuestion":
		if succeeded {
			answers := member[map[string]string](payload.object("tool_response"), "answers")
			c.Event.Answers = slices.Sorted(maps.Values(answers))
		}
	}
	if c.Event.Kind == engine.KindWrite && inPlanMode(payload) && c.isPlanFile(input.text("file_path")) {
		c.Event = engine.Event{}
	}
	c.Event.KeepsHooks = c.Event.Name == flow.BeforeTool && c.Event.Kind == engine.KindWrite && c.keepsHooks(input)
}

// claudeReply is also Codex's, which voids a reply that has any other key, and
// Gemini's.
type claudeReply struct {
	Decision      verb           `json:"decision,omitempty"`
	Reason        string         `json:"reason,omitempty"`
	SystemMessage string         `json:"systemMessage,omitempty"`
	Specific      specificOutput `json:"hookSpecificOutput,omitzero"`
}

type specificOutput struct {
	Event    string    `json:"hookEventName"`
	Decision verb      `json:"permissionDecision,omitempty"`
	Reason   string    `json:"permissionDecisionReason,omitempty"`
	Context  string    `json:"additionalContext,omitempty"`
	Input    taskInput `json:"tool_input,omitzero"`
}

func replyClaude(c *Call, a answer) []byte {
	reply := claudeReply{SystemMessage: a.notice}
	switch {
	case a.verb == block:
		reply.Decision, reply.Reason = a.verb, a.reason
	case a.verb != "" || a.context != "":
		reply.Specific = specificOutput{Event: c.hook, Decision: a.verb, Reason: a.reason, Context: a.context}
	}
	return jsonLine(reply)
}
