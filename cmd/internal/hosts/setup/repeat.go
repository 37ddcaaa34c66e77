package setup

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flowgate/flowgate/cmd/internal/hosts"
)

func isForUser(hook hosts.Hook) bool { return strings.Contains(hook.Command, UserFlag) }

// projectHooks leaves out the person's own, which are in the same file when the project is their home folder.
func projectHooks(host *hosts.Host, root string) []hosts.Hook {
	return slices.DeleteFunc(host.Hooks(root), isForUser)
}

// userHooks lists flowgate's hooks in the person's own settings for a host.
func userHooks(host *hosts.Host) []hosts.Hook {
	t := targetOf(host)
	if t.userFolder == nil {
		return nil
	}
	content, _ := os.ReadFile(filepath.FromSlash(t.userPath(host.File))) // A file that cannot be read runs no hook.
	return host.HooksIn(content)
}

func claudeCode() *hosts.Host {
	host, _ := hosts.Find("claude")
	return host
}

// IsRepeat reports whether a hook with --user should ignore a call, because a hook of higher rank gets the
// same event. The project's hooks rank first, then the person's for the host, then theirs for Claude Code,
// and last the plugin's.
func IsRepeat(o hosts.Origin) bool {
	t := targetOf(o.Caller)
	// Another host has names of its own for Claude Code's events.
	has := func(hooks []hosts.Hook, byName bool) bool {
		return slices.ContainsFunc(hooks, func(hook hosts.Hook) bool { return !byName || hosts.IsSameEvent(hook.Event, o.Hook) })
	}
	var own []hosts.Hook
	for _, folder := range t.settingsFolders(cmp.Or(o.ProjectDir, o.Dir)) {
		own = append(own, slices.DeleteFunc(projectHooks(o.Caller, folder), func(hook hosts.Hook) bool { return !o.Borrowed && !hosts.IsSameEvent(hook.Event, o.Hook) })...)
		if t.borrows {
			own = append(own, projectHooks(claudeCode(), folder)...)
		}
	}
	// To count an event twice is better than never. A hook that was written by hand may name a program that is not there.
	own = slices.DeleteFunc(own, isNarrowed)
	isSureToRun := func(hook hosts.Hook) bool {
		return !t.skipsUntrusted && (strings.Contains(hook.Command, launcher+"flowgate hook") || strings.HasPrefix(hook.Command, "flowgate hook"))
	}
	return slices.ContainsFunc(own, isSureToRun) || len(own) > 0 && o.RunsOwnHooks() ||
		o.Borrowed && has(userHooks(o.Caller), false) ||
		o.Plugin && has(userHooks(claudeCode()), !o.Borrowed)
}

func isNarrowed(hook hosts.Hook) bool {
	return hook.Matcher != "" && hook.Matcher != "*" && hook.Matcher != ".*"
}

// settingsFolders lists where the host looks for a project's hooks, given the folder that it started in.
func (t target) settingsFolders(start string) []string {
	folders := []string{start}
	top, _ := checkoutAround(start)
	for top = cmp.Or(top, Root(start)); t.climbs && start != top && start != filepath.Dir(start); {
		start = filepath.Dir(start)
		folders = append(folders, start)
	}
	return folders
}

// UserPatience is the time limit of the person's own hook, less time to reply.
func UserPatience(o hosts.Origin) time.Duration {
	limit := hookTimeout
	if isSessionEnd(o.Hook) {
		limit = sessionEndTimeout
	}
	for _, hook := range userHooks(o.Caller) {
		if hosts.IsSameEvent(hook.Event, o.Hook) {
			limit = hook.Timeout
		}
	}
	return limit - min(limit/4, 5*time.Second)
}

// UserSettings are the ends of the paths of the person's own hook files, where they differ from a project's.
var UserSettings = []string{".copilot/hooks/**", "opencode/plugins/flowgate.js"}
