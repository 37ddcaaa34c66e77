package hosts

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/runner"
)

// Origin is where a hook's call comes from. Unlike Parse, OriginOf writes no notes.
type Origin struct {
	// HookCall has no Event.
	runner.HookCall
	// Caller is the host that really calls, and Hook its name for the event.
	Caller *Host
	Hook   string
	// Borrowed is set when that host runs a hook from Claude Code's settings, and Plugin for a hook of a plugin.
	Borrowed, Plugin bool

	notes notes
}

// OriginOf gives false for a payload that Parse would pass over or reject.
func OriginOf(hostName, event string, data []byte, getenv func(string) string) (Origin, bool) {
	host, unknown := Find(hostName)
	payload, damaged := decodePayload(data)
	if unknown != nil || damaged != nil {
		return Origin{}, false
	}
	c := &Call{host: host, hook: cmp.Or(payload.text("hook_event_name"), event), getenv: getenv}
	if host == claude {
		c.unmask(payload)
	}
	if c.identify(payload) != nil {
		return Origin{}, false
	}
	return Origin{HookCall: c.HookCall, Caller: c.host, Hook: c.hook, Borrowed: c.borrowed, Plugin: c.pluginRoot() != "", notes: c.notes}, true
}

// ownHooks names the notes by which the project's own hooks show that the host runs them.
const ownHooks = "own-hooks"

// NoteOwnHooks is for a project's own hook to call when a session or a turn begins.
func (o Origin) NoteOwnHooks() {
	o.notes.write(filepath.Join(o.notes.dir, ownHooks), "")
	o.notes.write(o.notes.path(o.Session, ownHooks), "")
}

// RunsOwnHooks reports whether the host runs the project's own hooks in this session. At the start of a
// session they may not have been called yet, so it then answers for the previous session.
func (o Origin) RunsOwnHooks() bool {
	if o.notes.dir == "" {
		return false
	}
	if _, err := os.Stat(o.notes.path(o.Session, ownHooks)); err == nil {
		return true
	}
	before := filepath.Join(o.notes.dir, ownHooks)
	if hook := strings.ToLower(o.Hook); strings.Contains(hook, "session") || strings.Contains(hook, "prompt") {
		_, err := os.Stat(before)
		return err == nil
	}
	o.notes.forget(before)
	return false
}

// InAgentsShell reports whether this process runs in an agent's shell, also where its session cannot be told.
func InAgentsShell(getenv func(string) string) bool {
	return slices.ContainsFunc(All(), func(host *Host) bool { return getenv(host.sessionVariable)+getenv(host.shellVariable) != "" })
}
