package hosts

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/text"
)

// Claude Code shows the person a plan when the agent calls ExitPlanMode, and the
// call completes if they accept it. If they also have the context cleared, it
// never completes: a new session begins in the same process, and sets to work
// with no prompt.

const offeredNotes = "offered"

// offer is the note of a plan that the person has been shown.
type offer struct {
	Session string `json:"session"`
	Plan    string `json:"plan"`
}

func inPlanMode(payload object) bool { return payload.text("permission_mode") == "plan" }

func (c *Call) offerNote() string { return c.notes.shared(offeredNotes, c.Process) }

func (c *Call) planAccepted(plan string, heard bool) {
	c.First = &engine.Event{Name: flow.PlanAccepted, Text: plan, Unheard: !heard}
}

// readPlanOffer reads a call of ExitPlanMode. A subagent's or a teammate's plan goes to another agent, not to the person.
func (c *Call) readPlanOffer(payload object) {
	response := payload.object("tool_response")
	switch {
	case c.agentID != "", member[bool](response, "isAgent"), member[bool](response, "awaitingLeaderApproval"):
	case c.hook == "PreToolUse":
		note, _ := json.Marshal(offer{c.Session, payload.object("tool_input").text("plan")}) // It holds only text.
		c.notes.write(c.offerNote(), string(note))
		c.refused = func(string) { c.notes.forget(c.offerNote()) }
	case c.hook == "PostToolUseFailure":
		c.notes.forget(c.offerNote())
	default:
		c.notes.forget(c.offerNote())
		// The response has the person's own edits to the plan.
		if plan := cmp.Or(response.text("plan"), payload.object("tool_input").text("plan")); plan != "" {
			c.planAccepted(plan, heard)
		}
	}
}

// followOfferedPlan looks at the main agent's first hook in the session after the
// one that showed a plan. A rejected plan and a /clear begin like an acceptance,
// but then comes a prompt.
func (c *Call) followOfferedPlan(payload object) {
	note, found := c.notes.read(c.offerNote())
	if !found || cmp.Or(payload.text("source"), payload.text("reason")) == runner.SourceClear {
		return
	}
	var offered offer
	_ = json.Unmarshal([]byte(note), &offered) // A damaged note has no plan.
	if offered.Session == c.Session {
		if c.hook == "Stop" || c.hook == "SessionEnd" {
			c.notes.forget(c.offerNote())
		}
		return
	}
	// The hooks of parallel calls overlap, and only one of them is to raise the event.
	atWork := c.hook == "PreToolUse" || c.hook == "Stop"
	if !c.notes.take(c.offerNote()) || !atWork && c.hook != "UserPromptSubmit" {
		return
	}
	const reach = 4 << 20
	plan := lastRecord(payload, `"planContent":`, reach).text("planContent")
	if plan == "" && atWork && !inPlanMode(payload) && lastRecord(payload, "<command-name>/clear<", reach) == nil {
		plan = offered.Plan
	}
	if plan != "" {
		c.planAccepted(plan, c.hook != "Stop")
	}
}

// isPlanFile reports whether a path lies in the folder where Claude Code keeps plans.
func (c *Call) isPlanFile(path string) bool {
	if c.notes.dir == "" {
		return false // With no project there are no settings to read, and nothing to hold.
	}
	home := cmp.Or(c.getenv("HOME"), c.getenv("USERPROFILE"))
	own, project := cmp.Or(c.getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude")), cmp.Or(c.ProjectDir, c.Dir)
	folder := filepath.Join(own, "plans")
	for _, file := range []string{
		filepath.Join(own, "settings.json"), filepath.Join(project, ".claude", "settings.json"), filepath.Join(project, ".claude", "settings.local.json"),
	} {
		var settings object
		if data, err := os.ReadFile(file); err == nil && json.Unmarshal([]byte(text.Decode(data)), &settings) == nil && settings.text("plansDirectory") != "" {
			folder = process.From(project, settings.text("plansDirectory"))
		}
	}
	return strings.HasSuffix(path, ".md") && filepath.Dir(process.From(c.Dir, path)) == filepath.Clean(folder)
}
