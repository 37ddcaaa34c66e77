package hosts

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/shell"
	"github.com/flowgate/flowgate/internal/text"
)

// Call is one call of a hook, with what it takes to answer it.
type Call struct {
	runner.HookCall
	// First is an event that the payload shows to have happened before its own.
	First *engine.Event
	// Then is a second event, for a host that has one hook for both. It
	// happens unless the first is refused, and the reply carries its context.
	Then *engine.Event

	host *Host
	// hook is the host's name for the event.
	hook string
	// borrowed is set when a host other than Claude Code runs a hook from
	// Claude Code's settings.
	borrowed bool
	// agentID tells a subagent from others of its type.
	agentID string
	// task is what the subagent that Then starts was asked to do.
	task taskInput
	// advice is the adapter's own word to the agent.
	advice string
	// mend is the adapter's own word beside a refusal.
	mend string
	// refused brings the notes up to date for a call that is then refused.
	refused func(reason string)
	notes   notes
	getenv  func(string) string
}

// Options say how a hook was called.
type Options struct {
	Getenv func(string) string
	// DryRun leaves no notes for later calls.
	DryRun bool
	// ForUser is set for a hook with --user, whose caller has already asked setup.IsRepeat.
	ForUser bool
}

// Parse reads the payload of a hook. The event is the host's name for it, and
// may be empty where the payload has it. There is no Call for a payload that
// raises no event.
func Parse(hostName, event string, data []byte, options Options) (*Call, error) {
	host, err := Find(hostName)
	if err != nil {
		return nil, err
	}
	return parseFor(host, event, data, options)
}

func parseFor(host *Host, event string, data []byte, options Options) (*Call, error) {
	payload, err := decodePayload(data)
	if err != nil {
		return nil, err
	}
	c := &Call{host: host, hook: cmp.Or(payload.text("hook_event_name"), event), getenv: options.Getenv}
	if host == claude {
		c.unmask(payload)
	}
	if c.host == copilot && c.isVSCode(payload) {
		c.host = vscode
	}
	if c.hook == "" && payload.has("workspace") {
		return nil, nil // What Claude Code sends to a status line.
	}
	if err := c.identify(payload); err != nil {
		return nil, err
	}
	c.notes.readOnly, c.IsUserHook = options.DryRun, options.ForUser
	if !options.ForUser && c.isRepeat() {
		return nil, nil
	}
	c.notes.called()
	c.host.read(c, payload)
	if c.Event.Name == "" && c.First != nil {
		// No reply is known to suit the hook, so what is said waits for the next.
		c.Event, c.First = *c.First, nil
		c.Event.Unheard = true
	}
	if c.Event.Name == "" {
		return nil, nil
	}
	switch c.Event.Name {
	case flow.BeforeTool, flow.AfterTool:
		if c.Event.Input == nil {
			c.Event.Input = payload["tool_input"]
		}
	case flow.Stop, flow.SubagentStop:
		c.Event.Text = cmp.Or(c.Event.Text, payload.text("last_assistant_message", "prompt_response", "response"))
	}
	c.Event.Inert = c.Event.Kind == engine.KindOther && isInert(c.Event.Tool)
	if c.Event.Kind == engine.KindOther && !c.Event.Inert {
		c.readUnknownTool(cmp.Or(payload.object("mcp_context").text("tool_name"), c.Event.Tool))
	}
	c.remember()
	return c, nil
}

// Answer gives the call's events to deliver in their order, and makes one outcome of theirs.
func (c *Call) Answer(deliver func(runner.HookCall) (engine.Outcome, error)) (engine.Outcome, error) {
	var toAgent, toPerson []string
	// Only the call's own event can be refused. Of the others the agent just hears.
	beside := func(event *engine.Event) error {
		if event == nil {
			return nil
		}
		other := c.HookCall
		other.Event = *event
		outcome, err := deliver(other)
		if !event.Unheard {
			toAgent = append(toAgent, outcome.Reason, outcome.ToAgent)
		}
		toPerson = append(toPerson, outcome.ToPerson)
		return err
	}
	if err := beside(c.First); err != nil {
		toPerson = append(toPerson, signed(err.Error()))
	}
	outcome, err := deliver(c.HookCall)
	toAgent, toPerson = append(toAgent, outcome.ToAgent), append(toPerson, outcome.ToPerson)
	switch {
	case outcome.Decision != "":
		toAgent = append(toAgent, c.mend)
	case err == nil:
		err = beside(c.Then)
	}
	outcome.ToAgent, outcome.ToPerson = text.Lines(toAgent...), text.Lines(toPerson...)
	return outcome, err
}

// isInert knows the hosts' own tools that change no file of the project. Some
// wait for the person, whose edits meanwhile must not be taken for the agent's.
func isInert(tool string) bool {
	switch strings.ToLower(strings.ReplaceAll(tool, "_", "")) {
	case "askuserquestion", "askuser", "requestuserinput", "enterplanmode", "exitplanmode", "updateplan", "reportintent",
		"todowrite", "writetodos", "taskcreate", "taskupdate", "tasklist", "taskget", "skill", "toolsearch", "sendmessage",
		"croncreate", "crondelete", "cronlist", "schedulewakeup", "webfetch", "websearch", "googlewebsearch", "ls", "lsp":
		return true
	case "question", "planenter", "planexit", "vscodeaskquestions", "managetodolist", "fetchwebpage", "getterminaloutput", "taskcomplete":
		return true
	}
	return false
}

// unmask recognises the other hosts that run Claude Code's hooks, by fields
// that Claude Code never sends.
func (c *Call) unmask(payload object) {
	switch {
	case payload.has("cursor_version"):
		c.host, c.borrowed = cursor, true
	case payload.has("timestamp"):
		c.host, c.borrowed = copilot, true
		if c.hook == "" && payload.has("agentName") {
			c.hook = "SubagentStart" // The one event that it does not name.
		}
	}
}

// identify finds who is calling, and from where.
func (c *Call) identify(payload object) error {
	c.Host, c.Asks = c.host.Name, c.host.asks
	if c.hook == "" {
		return fmt.Errorf("stdin:1: the payload does not name its event; give it as an argument, as in `flowgate hook %s %s`", c.Host, c.host.Events[0])
	}
	// A subagent with a session of its own names its parent's too.
	c.Session = payload.text("parentAgentId", "parent_agent_id", "parent_conversation_id", "conversation_id", "session_id", "sessionId")
	if c.Session == "" {
		return fmt.Errorf("stdin:1: the payload has no session id; check that it is %s that runs `flowgate hook %s`", c.host.Title, c.Host)
	}
	if c.agentID = payload.text("agent_id", "agentId", "subagent_id"); c.agentID != "" {
		c.Event.Agent = agentType(payload.text("agent_type", "agentType", "subagent_type"))
	}
	c.ProjectDir = c.host.project(c, payload)
	c.Dir = cmp.Or(payload.text("cwd"), c.ProjectDir)
	c.Process = strconv.Itoa(hostProcess())
	c.Patience = c.patience
	c.notes = openNotes(c.host, c.ProjectDir, c.Dir)
	return nil
}

func variable(name string) func(*Call, object) string {
	return func(c *Call, _ object) string { return c.getenv(name) }
}

// unknownAgent is the type of a subagent whose type cannot be told.
const unknownAgent = "subagent"

// agentType drops the name of the plugin that a subagent came from.
func agentType(name string) string {
	return cmp.Or(name[strings.LastIndex(name, ":")+1:], unknownAgent)
}

// raise names the call's event, and says whether the reply to it can carry
// context to the agent.
func (c *Call) raise(name string, heard bool) {
	c.Event.Name, c.Event.Unheard = name, !heard
}

const (
	heard   = true
	unheard = false
)

func (c *Call) reads(paths ...string) {
	c.Event.Kind = engine.KindRead
	for _, path := range paths {
		if path != "" {
			c.Event.Reads = append(c.Event.Reads, path)
		}
	}
}

// writes reads the changes to one file. The hosts' edit tools differ only in their keys.
func (c *Call) writes(path string, changes ...object) {
	var added []string
	for _, change := range changes {
		edit := engine.Edit{
			Path: path, Old: change.text("old_string", "old_str"),
			New: change.text("content", "contents", "file_text", "new_string", "new_str", "new_source"),
		}
		edit.Whole = !change.has("old_string") && !change.has("old_str") && !change.has("new_string") && !change.has("new_str") && !change.has("notebook_path")
		if added = append(added, edit.New); path != "" {
			c.Event.Edits = append(c.Event.Edits, edit)
		}
	}
	c.Event.Kind, c.Event.Text = engine.KindWrite, strings.Join(added, "\n")
	if path != "" {
		c.Event.Writes = []string{path}
	}
}

func (c *Call) runs(command string) {
	c.Event.Kind, c.Event.Command, c.Event.Shell = engine.KindShell, command, string(c.dialect())
}

// patches reads a patch in Codex's format, which can touch many files.
func (c *Call) patches(patch string) {
	var added strings.Builder
	for line := range strings.Lines(patch) {
		if rest, ok := strings.CutPrefix(line, "+"); ok {
			added.WriteString(rest)
		}
	}
	c.Event.Kind, c.Event.Writes, c.Event.Text = engine.KindWrite, shell.PatchPaths(patch), added.String()
	for _, edit := range shell.PatchEdits(patch) {
		c.Event.Edits = append(c.Event.Edits, engine.Edit(edit))
	}
}

// moveTo follows a shell call that has a folder of its own.
func (c *Call) moveTo(folder string) {
	if c.Dir == "" {
		return
	}
	c.ProjectDir = cmp.Or(c.ProjectDir, c.Dir)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(c.Dir, folder)
	}
	c.Dir = folder
}
