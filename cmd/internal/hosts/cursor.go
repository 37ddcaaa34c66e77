package hosts

import (
	"cmp"
	"encoding/hex"
	"os"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/text"
)

// Cursor's adapter follows its manual, and has not met the real client.
var cursor = &Host{
	Name:  "cursor",
	Title: "Cursor",
	File:  ".cursor/hooks.json",
	Events: []string{
		"sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", "postToolUseFailure",
		"stop", "subagentStart", "subagentStop", "preCompact", "sessionEnd",
	},
	TimeoutKey:  "timeout",
	TimeoutUnit: time.Second,
	settings:    []string{".cursor/hooks.json"},
	// The manual states none.
	defaultTimeout:  30 * time.Second,
	project:         cursorProject,
	sessionVariable: "CURSOR_CONVERSATION_ID",
	// A subagent's shell has a conversation of its own.
	shellVariable: "CURSOR_CONVERSATION_ID",
	read:          readCursor,
	reply:         replyCursor,
}

func readCursor(c *Call, payload object) {
	own := payload.text("conversation_id")
	if c.hook != "sessionStart" && c.hook != "beforeSubmitPrompt" {
		c.findCursorParent()
	}
	main := own == "" || own == c.Session
	if !main && c.Event.Agent == "" {
		working := c.workingAgents()
		c.Event.Agent = cmp.Or(working[own], soleType(working), unknownAgent)
	}
	switch c.hook {
	case "preToolUse":
		c.raise(flow.BeforeTool, unheard)
		readCursorTool(c, payload)
	case "postToolUse":
		c.raise(flow.AfterTool, heard)
		readCursorTool(c, payload)
	case "postToolUseFailure":
		// A denied call never ran.
		if payload.text("failure_type") != "permission_denied" {
			c.raise(flow.AfterTool, unheard)
			c.Event.Failed = true
			readCursorTool(c, payload)
		}
	case "subagentStart":
		c.raise(flow.SubagentStart, unheard)
		c.agentBegan(c.agentID, c.Event.Agent)
	case "subagentStop":
		c.raise(flow.SubagentStop, unheard)
		c.Event.Agent = agentType(payload.text("subagent_type"))
		c.agentEnded(c.agentID)
	default:
		if main {
			readCursorSession(c, payload)
		}
	}
}

func readCursorSession(c *Call, payload object) {
	switch c.hook {
	case "sessionStart":
		c.raise(flow.SessionStart, heard)
		c.Event.Source = "startup"
	case "sessionEnd":
		c.raise(flow.SessionEnd, unheard)
		c.Event.Source = payload.text("reason")
	case "beforeSubmitPrompt":
		c.promptUnlessEcho(payload.text("prompt"), unheard)
	case "stop":
		c.forgetAgents()
		// The person's interruption and an error are not the agent's choice.
		if status := payload.text("status"); status != "aborted" && status != "error" {
			c.stopWithEcho()
		}
	case "preCompact":
		c.raise(flow.Compact, unheard)
		c.Event.Source = payload.text("trigger")
	}
}

func readCursorTool(c *Call, payload object) {
	input := payload.object("tool_input")
	c.Event.Tool, c.Event.Kind = payload.text("tool_name"), engine.KindOther
	switch c.Event.Tool {
	case "Read":
		c.reads(input.text("file_path", "path"))
	case "Grep":
		c.Event.Kind = engine.KindRead
	case "Write", "StrReplace", "Delete":
		c.writes(input.text("file_path", "path"), input)
	case "Shell":
		c.runs(input.text("command"))
		c.moveTo(input.text("working_directory", "cwd"))
	case "Task":
		c.Event.Kind = engine.KindAgent
		// Some releases have no subagent events. Where they come, the subagent's id is this call's.
		switch id := payload.text("tool_use_id"); {
		case c.Event.Name == flow.BeforeTool:
			c.agentBegan(id, agentType(input.text("subagent_type")))
			c.refused = func(string) { c.agentEnded(id) }
		case c.Event.Failed || !member[bool](input, "run_in_background"):
			c.agentEnded(id)
		}
	}
}

const childNotes = "children"

// findCursorParent gives a subagent's call to the session that it works for. The
// payload names only the subagent's own conversation. That is one which has had
// no start or prompt, and which first appears while a session has a task out.
func (c *Call) findCursorParent() {
	if _, isTopLevel := c.notes.read(c.notes.path(c.Session, "shell")); isTopLevel {
		return
	}
	path := c.notes.shared(childNotes, c.Session)
	note, known := c.notes.read(path)
	if !known {
		if note = c.latestDelegation(); note == "" {
			return
		}
		c.notes.write(path, note)
	}
	if parent, agentType, isWhole := strings.Cut(note, "\n"); isWhole && parent != c.Session {
		c.Session, c.Event.Agent = parent, cmp.Or(c.Event.Agent, agentType)
	}
}

// latestDelegation gives the session whose subagents at work changed last, and on a second line their type.
func (c *Call) latestDelegation() (note string) {
	var latest time.Time
	for _, entry := range c.notes.list(c.notes.dir) {
		session, err := hex.DecodeString(entry.Name())
		if err != nil {
			continue
		}
		info, err := os.Stat(c.notes.path(string(session), "agents"))
		if working := c.notes.workingAgents(string(session)); err == nil && len(working) > 0 && info.ModTime().After(latest) {
			note, latest = string(session)+"\n"+soleType(working), info.ModTime()
		}
	}
	return note
}

func cursorProject(c *Call, payload object) string {
	folders := append([]string{c.getenv("CURSOR_PROJECT_DIR")}, member[[]string](payload, "workspace_roots")...)
	return cmp.Or(folders...)
}

type cursorReply struct {
	Continue   *bool  `json:"continue,omitempty"`
	Permission verb   `json:"permission,omitempty"`
	ToAgent    string `json:"agent_message,omitempty"`
	ToPerson   string `json:"user_message,omitempty"`
	Followup   string `json:"followup_message,omitempty"`
	Context    string `json:"additional_context,omitempty"`
}

// replyCursor has a word for the person only beside a refusal. Cursor blocks
// the action when a reply does not fit the hook's schema.
func replyCursor(_ *Call, a answer) []byte {
	switch a.verb {
	case deny:
		return jsonLine(cursorReply{Permission: deny, ToAgent: a.reason, ToPerson: text.Paragraphs(a.reason, a.notice)})
	case block:
		return jsonLine(cursorReply{Followup: a.reason})
	case withhold:
		return jsonLine(cursorReply{Continue: new(false), ToPerson: a.notice})
	default:
		return jsonLine(cursorReply{Context: a.context})
	}
}
