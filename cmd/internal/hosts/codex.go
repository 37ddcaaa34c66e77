package hosts

import (
	"os"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

var codex = &Host{
	Name:  "codex",
	Title: "Codex",
	File:  ".codex/hooks.json",
	Events: []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse",
		"Stop", "SubagentStart", "SubagentStop", "PreCompact", "SessionEnd",
	},
	TimeoutKey:      "timeout",
	TimeoutUnit:     time.Second,
	settings:        []string{".codex/hooks.json", ".codex/config.toml", ".codex/rules/flowgate.rules"},
	defaultTimeout:  600 * time.Second,
	project:         codexProject,
	sessionVariable: "CODEX_SESSION_ID",
	read:            readCodex,
	reply:           replyClaude,
}

func readCodex(c *Call, payload object) {
	c.ClearsSilently = true
	if c.hook == "Stop" && len(c.workingAgents()) > 0 {
		return
	}
	readClaudeEvent(c, payload)
	if c.Event.Name == flow.BeforeTool || c.Event.Name == flow.AfterTool {
		readCodexTool(c, payload)
	}
	c.trackAgents()
}

func readCodexTool(c *Call, payload object) {
	input := payload.object("tool_input")
	c.Event.Kind = engine.KindOther
	// The names of the subagent tools take a prefix with some models.
	switch tool := c.Event.Tool; {
	case tool == "Bash":
		c.runs(input.text("command"))
		c.Event.Failed = c.Event.Name == flow.AfterTool && codexShellFailed(payload)
		if isSandboxed(c.Event.Command, payload) {
			c.advice = sandboxAdvice
		}
	case tool == "apply_patch":
		c.patches(input.text("command"))
	case tool == "view_image":
		c.reads(input.text("path"))
	case strings.HasSuffix(tool, "spawn_agent"):
		c.Event.Kind = engine.KindAgent
		if c.Event.Name == flow.AfterTool {
			c.agentBegan(spawning, unknownAgent)
		}
	case strings.HasSuffix(tool, "close_agent"), strings.HasSuffix(tool, "interrupt_agent"):
		c.agentEnded(input.text("target", "id"))
	}
}

// codexShellFailed reads the exit code from the transcript, as the payload has
// none. The record comes last or nearly so, and holds the command and its output.
func codexShellFailed(payload object) bool {
	reach := 16<<10 + 4*(len(payload["tool_input"])+len(payload["tool_response"]))
	record := lastRecord(payload, `"type":"CommandExecution","id":`+string(payload["tool_use_id"])+",", int64(reach))
	if record == nil {
		// A command that the sandbox seems to have stopped at once gets none.
		output := strings.ToLower(payload.text("tool_response"))
		return soundsSandboxed(output) || strings.Contains(output, "permission denied")
	}
	return member[int](record.object("payload").object("item"), "exit_code") != 0
}

const sandboxAdvice = signature + "Codex's sandbox stopped that flowgate command. Run it again as a line of its own, " +
	"with no redirect, variable or other command: then it runs outside the sandbox. If it still fails, " +
	"the person must run `flowgate init --host codex` and restart Codex."

// isSandboxed recognises a flowgate command that was not allowed to write.
func isSandboxed(command string, payload object) bool {
	if !strings.Contains(command, "flowgate ") {
		return false
	}
	output := strings.ToLower(payload.text("tool_response"))
	return strings.Contains(output, "flowgate: ") && soundsSandboxed(output)
}

func soundsSandboxed(lowerOutput string) bool {
	return strings.Contains(lowerOutput, "read-only file system") || strings.Contains(lowerOutput, "operation not permitted")
}

// codexProject stands in for a project variable: a hook runs in the session's
// folder, wherever the tool does.
func codexProject(*Call, object) string {
	folder, _ := os.Getwd() // The payload's folder will do.
	return folder
}
