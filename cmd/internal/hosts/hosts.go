package hosts

import (
	"fmt"
	"strings"
	"time"

	"github.com/flowgate/flowgate/internal/text"
)

// Host is one coding agent: how to speak to it, and where it keeps its hooks.
type Host struct {
	Name  string
	Title string
	// File is the project's file that flowgate's hooks go in.
	File string
	// Events are the host's names for the hooks that flowgate needs.
	Events []string
	// TimeoutKey is the key of a hook's time limit, which counts TimeoutUnits.
	TimeoutKey  string
	TimeoutUnit time.Duration

	// scripted is set where File is a program that calls flowgate, rather than settings.
	scripted bool
	// secondsBelow is the number under which a time limit counts seconds after all.
	secondsBelow float64
	// settings are globs for the project's files that switch hooks on or off.
	settings []string
	// defaultTimeout is the limit of a hook that states none.
	defaultTimeout time.Duration
	// project finds the folder that the host was started in.
	project func(*Call, object) string
	// sessionVariable tells a command in the agent's shell its session.
	sessionVariable string
	// shellVariable is set in the agent's shell by a host whose
	// sessionVariable is missing or unreliable. Its shell calls are noted.
	shellVariable string
	// asks is whether the host can always put a tool call to the person.
	asks bool
	// tellsAtStop is set where only the reply to a stop is shown to the person.
	tellsAtStop bool

	// read fills in a call from its payload. It leaves the event without a
	// name when the payload raises none.
	read func(*Call, object)
	// reply writes an answer as the host wants it.
	reply func(*Call, answer) []byte
}

// All lists the hosts that flowgate works with.
func All() []*Host {
	return []*Host{claude, codex, gemini, copilot, cursor, opencode, qwen}
}

// Names lists the names that `flowgate hook` takes.
func Names() []string {
	var names []string
	for _, host := range All() {
		names = append(names, host.Name)
	}
	return names
}

// Find returns the named host. VS Code runs the hooks of Copilot CLI.
func Find(name string) (*Host, error) {
	if name == "vscode" {
		return copilot, nil
	}
	for _, host := range All() {
		if host.Name == name {
			return host, nil
		}
	}
	if nearest := text.Nearest(name, Names()); nearest != "" {
		return nil, fmt.Errorf("no host named %q; did you mean %s?", name, nearest)
	}
	return nil, fmt.Errorf("no host named %q; use one of %s", name, strings.Join(Names(), ", "))
}

// Settings lists globs for every host's files that switch hooks on or off.
func Settings() []string {
	var globs []string
	for _, host := range All() {
		globs = append(globs, host.settings...)
	}
	return globs
}
