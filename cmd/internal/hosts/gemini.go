package hosts

import (
	"crypto/sha256"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

// Gemini CLI can ask the person, but hangs on the question when it runs
// headless, and a hook cannot tell when it does.
var gemini = &Host{
	Name:  "gemini",
	Title: "Gemini CLI",
	File:  ".gemini/settings.json",
	// PreCompress is left out: it comes before every request to the model.
	Events:         []string{"SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent", "SessionEnd"},
	TimeoutKey:     "timeout",
	TimeoutUnit:    time.Millisecond,
	settings:       []string{".gemini/settings.json"},
	defaultTimeout: 60 * time.Second,
	project:        variable("GEMINI_PROJECT_DIR"),
	shellVariable:  "GEMINI_CLI",
	read:           readGemini,
	reply:          replyGemini,
}

func readGemini(c *Call, payload object) {
	switch c.hook {
	case "SessionStart", "SessionEnd":
		readClaudeEvent(c, payload)
	case "BeforeAgent":
		c.forgetAgents()
		c.promptUnlessEcho(payload.text("prompt"), heard)
	case "AfterAgent":
		c.forgetAgents()
		c.stopWithEcho()
		c.Event.Planning = c.isPlanning()
	case "BeforeTool":
		c.raise(flow.BeforeTool, unheard)
		readGeminiTool(c, payload)
	case "AfterTool":
		c.raise(flow.AfterTool, heard)
		readGeminiTool(c, payload)
	}
}

func readGeminiTool(c *Call, payload object) {
	input, response := payload.object("tool_input"), payload.object("tool_response")
	c.Event.Tool, c.Event.Kind = payload.text("tool_name"), engine.KindOther
	c.Event.Failed = response.has("error")
	if c.Event.Tool == "invoke_agent" {
		readGeminiInvocation(c, input)
		return
	}
	c.Event.Agent = geminiCaller(c, payload)

	switch c.Event.Tool {
	case "read_file":
		c.reads(input.text("file_path", "absolute_path"))
	case "read_many_files":
		c.reads(slices.Concat(member[[]string](input, "include"), member[[]string](input, "paths"))...)
	case "list_directory", "glob", "grep_search":
		c.Event.Kind = engine.KindRead
	case "write_file", "replace":
		c.writes(input.text("file_path"), input)
		if c.writesGeminiPlan(input.text("file_path"), response) {
			c.Event = engine.Event{}
		}
	case "enter_plan_mode", "exit_plan_mode":
		c.readGeminiPlanMode(response)
	case "run_shell_command":
		c.setPlanning(false) // Plan mode has no shell.
		c.runs(input.text("command"))
		c.moveTo(input.text("dir_path"))
		c.Event.Unsettled = member[bool](input, "is_background")
		c.Event.Failed = c.Event.Failed || geminiShellFailed(response.text("llmContent"))
	case "complete_task":
		// It is how a subagent ends, and denying it keeps the subagent going.
		agent, ending := c.Event.Agent, c.Event.Name == flow.BeforeTool
		c.Event = engine.Event{}
		if ending && agent != "" {
			c.Event.Agent = agent
			c.raise(flow.SubagentStop, unheard)
		}
	}
}

// geminiCaller is the type of the subagent that makes a tool call. Its calls
// look like the main agent's, which as a rule waits meanwhile. But an invocation
// that something else denies has no end, and the main agent can make other calls
// along with it. The transcript tells: it lists only the main agent's calls, and
// does so before they run.
func geminiCaller(c *Call, payload object) string {
	working := c.workingAgents()
	if len(working) == 0 {
		return ""
	}
	const longestTurn = 4 << 20
	batch := lastRecord(payload, `"toolCalls":[`, longestTurn).objects("toolCalls")
	batch = slices.DeleteFunc(batch, func(call object) bool { return call.text("status") != "scheduled" })
	invokes := func(call object) bool { return call.text("name") == "invoke_agent" }
	isThis := func(call object) bool {
		return call.text("name") == c.Event.Tool &&
			call.object("args").text("file_path", "command") == payload.object("tool_input").text("file_path", "command")
	}
	switch {
	case len(batch) > 0 && !slices.ContainsFunc(batch, invokes):
		c.forgetAgents()
		return ""
	case slices.ContainsFunc(batch, isThis):
		return ""
	}
	for id, agentType := range working {
		c.agentBegan(id, agentType)
	}
	return soleType(working)
}

// readGeminiInvocation marks the span in which tool calls are a subagent's.
func readGeminiInvocation(c *Call, input object) {
	c.Event.Kind = engine.KindAgent
	name := input.text("agent_name")
	// A call has no id, but both of its hooks see the same task, apart from
	// the instructions that the first adds.
	c.task = taskInput{name, input.text("prompt")}
	asGiven, _, _ := strings.Cut(c.task.Prompt, "\n\n"+signature)
	sum := sha256.Sum256([]byte(name + "\x00" + asGiven))
	id := string(sum[:8])
	if c.Event.Name == flow.AfterTool {
		c.agentEnded(id)
		return
	}
	c.agentBegan(id, agentType(name))
	c.refused = func(string) { c.agentEnded(id) }
	c.Then = &engine.Event{Name: flow.SubagentStart, Agent: agentType(name)}
}

// geminiShellFailed looks for the line that Gemini adds after a command's output.
func geminiShellFailed(result string) bool {
	lines := strings.Split(strings.TrimSuffix(result, "\n</untrusted_context>"), "\n")
	for i := len(lines) - 1; i > 0; i-- {
		switch label, value, _ := strings.Cut(lines[i], ": "); label {
		case "Exit Code", "Signal":
			return value != "0"
		case "Process Group PGID", "Background PIDs":
		default:
			return false
		}
	}
	return false
}

// taskInput is the whole input of invoke_agent: a reply replaces it.
type taskInput struct {
	Agent  string `json:"agent_name"`
	Prompt string `json:"prompt"`
}

func replyGemini(c *Call, a answer) []byte {
	reply := claudeReply{Decision: a.verb, Reason: a.reason, SystemMessage: a.notice}
	switch {
	case a.context != "" && c.Then != nil:
		// A subagent has no hook at its start, so its task carries the context.
		reply.Specific = specificOutput{Event: c.hook, Input: taskInput{c.task.Agent, c.task.Prompt + "\n\n" + signed(a.context)}}
	case a.context != "":
		reply.Specific = specificOutput{Event: c.hook, Context: a.context}
	}
	return jsonLine(reply)
}
