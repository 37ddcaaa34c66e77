package runner

import (
	"time"

	"github.com/flowgate/flowgate/engine"
)

// HookCall is one call of a hook, in terms that no host owns.
type HookCall struct {
	Event engine.Event
	Host  string
	// Session is the main agent's session, also for a subagent's events.
	Session string
	// Dir is the folder that the event's relative paths start from.
	Dir string
	// ProjectDir is where the host was started, if it says. It finds the run
	// when the agent has wandered out of the project.
	ProjectDir string
	// Process names the host's process, which outlives a cleared session.
	Process string
	// ClearsSilently is set for a host that starts the session after /clear
	// without ending the one before.
	ClearsSilently bool
	// Asks is set for a host that can put a tool call to the person.
	Asks bool
	// IsUserHook is set for a hook that is not the project's own. It also acts in a
	// repository with no .flowgate, and runs only what the person has allowed.
	IsUserHook bool
	// Patience gives how long the host will wait for this hook, less a margin
	// for the reply. It is only called when a command has to run.
	Patience func() time.Duration
}

// SourceClear is the Source of the session events around a /clear.
const SourceClear = "clear"
