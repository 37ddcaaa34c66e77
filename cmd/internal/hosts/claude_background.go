package hosts

import (
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/internal/text"
)

// Claude Code lists its background tasks at each stop, and wakes the agent when one ends.

// readBackground sorts a stop's tasks by whether the agent is waiting for them.
func (c *Call) readBackground(tasks []object) {
	if len(tasks) == 0 {
		return
	}
	older, _ := c.notes.read(c.notes.path(c.Session, "older-tasks"))
	var ids []string
	for _, task := range tasks {
		if status := task.text("status"); status != "running" && status != "pending" {
			continue
		}
		id, kind, command := task.text("id"), task.text("type"), task.text("command")
		ids = append(ids, id)
		switch title := taskTitle(task); {
		case kind == "subagent", kind == "workflow", kind == "teammate" && len(c.workingAgents()) > 0:
			c.Event.Subagents = append(c.Event.Subagents, title)
		case kind == "teammate" && isFolder(c.notes.path(c.Session, "agents")):
			// An idle teammate stays on the list. One in a process of its own is never heard from, and may be at work.
		case slices.Contains(strings.Fields(older), id), runsForEver(command):
			c.Event.LeftRunning = append(c.Event.LeftRunning, title)
		default:
			c.Event.WaitingFor = append(c.Event.WaitingFor, title)
		}
	}
	c.notes.write(c.notes.path(c.Session, "tasks"), strings.Join(ids, "\n"))
}

func taskTitle(task object) string {
	const mostBytes = 80
	return text.Line(task.text("description", "command", "agent_type", "type", "id"), mostBytes)
}

// trackDelegation reads the result of a call that starts a subagent or a teammate.
// A subagent that runs out of turns ends with no hook of its own.
func (c *Call) trackDelegation(response object) {
	switch status := response.text("status"); {
	case status == "teammate_spawned" && !member[bool](response, "is_splitpane"):
		c.agentBegan(spawning, unknownAgent)
	case status == "completed":
		c.agentEnded(response.text("agentId"))
	}
}

// trackNotice does the same for the notice that a background subagent has ended.
func (c *Call) trackNotice(prompt string) {
	if _, rest, found := strings.Cut(prompt, "<task-id>"); found && openingTag(prompt) == "task-notification" {
		id, _, _ := strings.Cut(rest, "<")
		c.agentEnded(id)
	}
}

// ageTasks is called at the person's prompt. A task that outlasts the prompt is no longer one that the
// agent waits for.
func (c *Call) ageTasks() {
	if c.notes.writable() {
		_ = os.Rename(c.notes.path(c.Session, "tasks"), c.notes.path(c.Session, "older-tasks")) // As a rule there are none.
	}
}

// runsForEver recognises the usual lines that start a server or a watcher. One keyword is enough, because a
// wrong guess can only cause extra refusals, and never skips a check.
func runsForEver(line string) bool {
	words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`;&|()"':=`, r) })
	has := func(some ...string) bool { return hasAny(words, some...) }
	return has("watch", "--watch", "--watchall", "infinity") || has("tail", "logs") && has("-f", "--follow") ||
		!has("test", "build", "install") && has(
			"dev", "serve", "server", "start", "preview", "up", "runserver", "http.server", "http-server", "vite", "nodemon", "storybook",
			"uvicorn", "gunicorn", "flask", "streamlit", "bootrun", "phx.server", "server.js", "server.py", "port-forward", "--port")
}
