package hosts

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"time"

	"github.com/flowgate/flowgate/engine/flow"
)

const (
	// agentSilence is how long a subagent can go without a hook call before it
	// is taken for dead. A dead one must not excuse stops for ever.
	agentSilence = 10 * time.Minute
	// spawning is the id of a subagent that was just asked for: the main agent
	// can stop before that subagent's first hook, which comes within spawnTime.
	spawning  = "spawning"
	spawnTime = 10 * time.Second
)

func (c *Call) agentNote(id string) string {
	return c.notes.path(c.Session, "agents", hex.EncodeToString([]byte(id)))
}

func (c *Call) agentBegan(id, agentType string) { c.notes.write(c.agentNote(id), agentType) }

func (c *Call) agentEnded(id string) {
	if id != "" {
		c.notes.forget(c.agentNote(id))
	}
}

// forgetAgents leaves the folder, which shows that the session has heard from subagents.
func (c *Call) forgetAgents() {
	folder := c.notes.path(c.Session, "agents")
	for _, entry := range c.notes.list(folder) {
		c.notes.forget(filepath.Join(folder, entry.Name()))
	}
}

// workingAgents gives the type of each subagent at work in the session, by id.
func (c *Call) workingAgents() map[string]string { return c.notes.workingAgents(c.Session) }

func (n notes) workingAgents(session string) map[string]string {
	folder, working := n.path(session, "agents"), map[string]string{}
	for _, entry := range n.list(folder) {
		id, _ := hex.DecodeString(entry.Name())
		limit := agentSilence
		if string(id) == spawning {
			limit = spawnTime
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) < limit {
			agentType, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
			working[string(id)] = string(agentType)
		}
	}
	return working
}

// soleType is the type that these subagents share. Where they differ none is
// named, so that one's work is never credited to another.
func soleType(working map[string]string) string {
	sole := ""
	for _, agentType := range working {
		if agentType == "" || sole != "" && agentType != sole {
			return unknownAgent
		}
		sole = agentType
	}
	return sole
}

// trackAgents keeps the list of working subagents for a host whose stop does
// not say that the agent is only waiting for one.
func (c *Call) trackAgents() {
	switch {
	case c.Event.Name == flow.SubagentStop:
		c.agentEnded(spawning)
		c.agentEnded(c.agentID)
		c.refused = func(string) { c.agentBegan(c.agentID, c.Event.Agent) }
	case c.agentID != "" && c.Event.Name != "":
		c.agentBegan(c.agentID, c.Event.Agent)
	case c.Event.Name == flow.Prompt:
		// An interruption ends subagents without a word. One that lives on is
		// noted again at its next call.
		c.forgetAgents()
	}
}
