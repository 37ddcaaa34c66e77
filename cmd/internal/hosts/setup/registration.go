package setup

import (
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
)

// UserFlag marks a hook that reaches every project, and not only the one that has it.
const UserFlag = "--user"

// guard starts each hook's command. Without it, a teammate who lacks the binary
// would have every prompt and tool refused by some hosts.
const guard = "command -v flowgate >/dev/null || exit 0; "

// With exec, the hook's parent is the host, which is how /clear is followed.
const launcher = guard + "exec "

// registration is what a host's settings must say of one hook.
type registration struct {
	event string
	// call is the bare command.
	call string
	// timeout is a member of a JSON object.
	timeout string
}

func newRegistration(host *hosts.Host, event string, forUser bool) registration {
	limit := hookTimeout
	if isSessionEnd(event) {
		limit = sessionEndTimeout
	}
	return registration{
		event: event, call: "flowgate " + strings.Join(hookArgs(host, event, forUser), " "),
		timeout: fmt.Sprintf("%q:%d", host.TimeoutKey, limit/host.TimeoutUnit),
	}
}

func hookArgs(host *hosts.Host, event string, forUser bool) []string {
	args := []string{"hook", host.Name}
	if targetOf(host).namesEvent {
		args = append(args, event)
	}
	if forUser {
		args = append(args, UserFlag)
	}
	return args
}

func (r registration) posix() string { return launcher + r.call }

func (r registration) powerShell() string {
	return "if (Get-Command flowgate -ErrorAction Ignore) { " + r.call + " }; exit 0"
}

// anyShell is for a host that has one command for all systems, and runs it in PowerShell on Windows.
func (r registration) anyShell() string { return hiddenFromPOSIX(r.powerShell()) + r.posix() }

// hiddenFromPOSIX begins a line with code that only PowerShell runs, and which
// must hold no ", $ or `. To a POSIX shell \" is a quote inside a string, so
// the code is text that goes nowhere. To PowerShell it ends the string, and the
// rest of the line is a comment.
func hiddenFromPOSIX(powerShell string) string {
	return `echo "\" | Out-Null; ` + powerShell + ` #" >/dev/null; `
}

// groupedEntry is in the form of Claude Code's settings.
func groupedEntry(r registration) string {
	return fmt.Sprintf(`{"hooks":[{"type":"command","command":%q,%s}]}`, r.anyShell(), r.timeout)
}
