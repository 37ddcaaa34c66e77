package hosts

import (
	"encoding/hex"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
)

// Session returns the session in whose shell this process runs, or "". An agent
// that another started has the variables of both, and has just called its hook.
func Session(getenv func(string) string) (session string) {
	var owner *Host
	for _, host := range append(All(), vscode) {
		found := getenv(host.sessionVariable)
		if host.shellVariable != "" && getenv(host.shellVariable) != "" {
			found = openNotes(host, ".").shellSession(found)
		}
		if found != "" && (owner == nil || host.LastCall(".").After(owner.LastCall("."))) {
			session, owner = found, host
		}
	}
	return session
}

// callsFlowgate ends the note of a session whose shell is about to run flowgate.
const callsFlowgate = " flowgate"

// noteShell keeps what shellSession goes by.
func (c *Call) noteShell() {
	note := c.Process
	ours := strings.Contains(c.Event.Command, "flowgate")
	switch name := c.Event.Name; {
	case name == flow.BeforeTool && ours:
		note += callsFlowgate
	case name == flow.BeforeTool && c.Event.Kind == engine.KindShell,
		name == flow.AfterTool && ours, name == flow.Prompt, name == flow.SessionStart:
	default:
		return
	}
	c.notes.write(c.notes.path(c.Session, "shell"), note)
}

// shellSession finds the session that runs this process in its shell. One that
// the environment claims is it, unless the hooks know it not and it can be a
// subagent's. Of the others the likeliest is that of a host process above this
// one, then one that is about to run flowgate, then the latest.
func (n notes) shellSession(claimed string) string {
	if _, err := os.Stat(n.path(claimed, "shell")); claimed != "" && err == nil {
		return claimed
	}
	above := ancestors()
	found, best, latest := claimed, 0, time.Time{}
	for _, entry := range n.list(n.dir) {
		session, err := hex.DecodeString(entry.Name())
		if err != nil || claimed != "" && len(n.list(n.path(string(session), "agents"))) == 0 {
			continue
		}
		path := n.path(string(session), "shell")
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		note, _ := os.ReadFile(path)
		process, calling := strings.CutSuffix(string(note), callsFlowgate)
		rank := 0
		if slices.Contains(above, process) {
			rank += 2
		}
		if calling {
			rank++
		}
		if rank > best || rank == best && info.ModTime().After(latest) {
			found, best, latest = string(session), rank, info.ModTime()
		}
	}
	return found
}
