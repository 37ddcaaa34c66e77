package hosts

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/process"
)

// OpenCode has no hooks that are commands. The plugin that init writes, from
// setup/opencode.js, calls flowgate with Claude Code's events and reads its replies.
// Projects keep the plugin that an earlier release wrote, so its payloads must stay readable.
var opencode = &Host{
	Name:  "opencode",
	Title: "OpenCode",
	File:  ".opencode/plugins/flowgate.js",
	Events: []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure",
		"Stop", "SubagentStart", "SubagentStop", "PreCompact", "SessionEnd",
	},
	TimeoutKey:      "timeoutSeconds",
	TimeoutUnit:     time.Second,
	scripted:        true,
	settings:        []string{".opencode/plugins/flowgate.js"},
	defaultTimeout:  10 * time.Minute,
	project:         func(_ *Call, payload object) string { return payload.text("cwd") },
	sessionVariable: "FLOWGATE_OPENCODE_SESSION",
	read:            readOpenCode,
	reply:           replyClaude,
}

func readOpenCode(c *Call, payload object) {
	readClaudeEvent(c, payload)
	headless := member[bool](payload, "headless")
	switch c.Event.Name {
	case flow.Prompt:
		if headless {
			c.Event.Text = unquoteArgument(c.Event.Text)
		}
	case flow.Stop:
		// `opencode run` exits when the agent stops, and no plugin is asked first.
		c.Event.CannotRefuse, c.Event.Planning = headless, inPlanMode(payload)
	case flow.BeforeTool, flow.AfterTool:
		// Only a tool's result can carry context, and one that failed has none.
		c.Event.Unheard = c.hook != "PostToolUse"
		readOpenCodeTool(c, payload)
		if len(c.Event.Writes) == 1 && inPlanMode(payload) && c.isOpenCodesPlan(c.Event.Writes[0]) {
			c.Event = engine.Event{}
		}
	}
}

// isOpenCodesPlan reports whether a file lies where OpenCode keeps plans: at the top of the checkout, or without one in its data folder.
func (c *Call) isOpenCodesPlan(path string) bool {
	data := cmp.Or(c.getenv("XDG_DATA_HOME"), filepath.Join(cmp.Or(c.getenv("HOME"), c.getenv("USERPROFILE")), ".local", "share"))
	folder := filepath.Join(data, "opencode", "plans")
	if folders := foldersToTop(c.ProjectDir); gitdir.IsTop(folders[len(folders)-1]) {
		folder = filepath.Join(folders[len(folders)-1], ".opencode", "plans")
	}
	return strings.HasSuffix(path, ".md") && filepath.Dir(process.From(c.Dir, path)) == folder
}

// unquoteArgument undoes the quotes that `opencode run` puts around an argument with a space in it.
func unquoteArgument(prompt string) string {
	rest, opened := strings.CutPrefix(prompt, `"`)
	inner, closed := strings.CutSuffix(rest, `"`)
	if !opened || !closed || strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return prompt
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

func readOpenCodeTool(c *Call, payload object) {
	input := payload.object("tool_input")
	c.Event.Kind = engine.KindOther
	switch path := input.text("filePath"); c.Event.Tool {
	case "read":
		c.reads(path)
	case "glob", "grep", "list":
		c.Event.Kind = engine.KindRead
	case "write":
		c.edits(engine.Edit{Path: path, New: input.text("content"), Whole: true})
	case "edit":
		c.edits(replacement(input))
	case "apply_patch":
		c.patches(input.text("patchText"))
	case "bash":
		c.runs(input.text("command"))
		c.moveTo(input.text("workdir"))
		if response := payload.object("tool_response"); c.hook == "PostToolUse" {
			// A command that timed out or was interrupted has no exit code.
			c.Event.Failed = !response.has("exit") || member[int](response, "exit") != 0
		}
	case "question":
		c.Event.Answers = slices.Concat(member[[][]string](payload.object("tool_response"), "answers")...)
	case "task":
		c.Event.Kind = engine.KindAgent
	}
}
