package hosts

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"github.com/flowgate/flowgate/engine/runner"
	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/text"
)

// IsHookCommand reports whether a shell line calls this host's flowgate hook,
// by whatever path and with whatever around it.
func (h *Host) IsHookCommand(line string) bool {
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n;&|\"'{}()/\\", r) })
	for i, word := range words {
		if strings.TrimSuffix(word, ".exe") == "flowgate" && len(words) > i+2 && words[i+1] == "hook" && words[i+2] == h.Name {
			return true
		}
	}
	return false
}

// Hook is flowgate's entry for one event in a settings file.
type Hook struct {
	Event   string
	Command string
	// Matcher narrows the hook to some tools or sources.
	Matcher string
	Timeout time.Duration
	// stated is false where Timeout is the host's default.
	stated bool
}

// HooksIn lists flowgate's hooks in the content of a settings file. One that
// cannot be parsed has none.
func (h *Host) HooksIn(content []byte) []Hook {
	if h.scripted {
		return h.hooksInScript(text.Decode(content))
	}
	var settings object
	if data, err := hujson.Standardize([]byte(text.Decode(content) + "\n")); err != nil || json.Unmarshal(data, &settings) != nil {
		return nil
	}
	var hooks []Hook
	events := settings.object("hooks")
	for _, event := range slices.Sorted(maps.Keys(events)) {
		for _, entry := range events.objects(event) {
			// An entry is a handler, or a group of them.
			for _, handler := range append(entry.objects("hooks"), entry) {
				if command := handler.text("command", "bash"); h.IsHookCommand(command) {
					hooks = append(hooks, h.newHook(event, command, entry.text("matcher"), member[float64](handler, h.TimeoutKey)))
				}
			}
		}
	}
	return hooks
}

// hooksInScript reads the two constants of the program that init writes, which handles every event.
func (h *Host) hooksInScript(script string) []Hook {
	constant := func(name string) string {
		_, rest, _ := strings.Cut(script, "\nconst "+name+" = ")
		value, _, _ := strings.Cut(rest, "\n")
		return strings.Trim(value, "\"'; ")
	}
	command := constant("command")
	if !h.IsHookCommand(command) {
		return nil
	}
	limit, _ := strconv.ParseFloat(constant(h.TimeoutKey), 64) // Anything else is no stated limit.
	var hooks []Hook
	for _, event := range h.Events {
		hooks = append(hooks, h.newHook(event, command, "", limit))
	}
	return hooks
}

func (h *Host) newHook(event, command, matcher string, limit float64) Hook {
	unit := h.TimeoutUnit
	if limit < h.secondsBelow {
		unit = time.Second
	}
	stated := time.Duration(limit * float64(unit))
	return Hook{event, command, matcher, cmp.Or(stated, h.unstatedTimeout(event)), stated != 0}
}

// Hooks lists flowgate's hooks in all of a project's settings for the host.
func (h *Host) Hooks(root string) []Hook {
	var hooks []Hook
	for _, pattern := range h.settings {
		files, _ := fs.Glob(os.DirFS(root), pattern) // The patterns are well formed.
		for _, file := range files {
			hooks = append(hooks, h.hooksInFile(filepath.Join(root, file))...)
		}
	}
	return hooks
}

func (h *Host) hooksInFile(path string) []Hook {
	content, _ := os.ReadFile(path) // A file that cannot be read runs no hook.
	return h.HooksIn(content)
}

func (h *Host) unstatedTimeout(event string) time.Duration {
	switch event {
	case "SessionEnd":
		return time.Second
	case "UserPromptSubmit":
		return 30 * time.Second
	}
	return h.defaultTimeout
}

// pluginRoot is the folder of the Claude Code plugin that this hook belongs to.
func (c *Call) pluginRoot() string { return c.getenv("CLAUDE_PLUGIN_ROOT") }

// settingsRoot is the folder whose settings the host has loaded.
func (c *Call) settingsRoot() string {
	if c.host == claude && c.ProjectDir != "" {
		return c.ProjectDir
	}
	return (&runner.Runner{Dir: cmp.Or(c.ProjectDir, c.Dir, ".")}).Root()
}

// isRepeat reports whether a hook without --user gives way to another that the host
// calls for the same event. A hand-made plugin's hook gives way to the project's, and
// a hook that another host reads from Claude Code's settings to that host's own.
func (c *Call) isRepeat() bool {
	if !c.borrowed && (c.host != claude || c.pluginRoot() == "") {
		return false
	}
	return slices.ContainsFunc(c.host.Hooks(c.settingsRoot()), func(hook Hook) bool {
		return c.borrowed || hook.Event == c.hook
	})
}

// patience is the installed time limit of this hook, less time to reply.
func (c *Call) patience() time.Duration {
	owner := c.host
	if c.borrowed {
		owner = claude
	}
	hooks := owner.Hooks(c.settingsRoot())
	// This is where a plugin that was made by hand has its hooks.
	if root := c.pluginRoot(); owner == claude && root != "" {
		hooks = owner.hooksInFile(filepath.Join(root, "hooks", "hooks.json"))
	}
	var limits []time.Duration
	for _, hook := range hooks {
		if hook.stated && IsSameEvent(hook.Event, c.hook) {
			limits = append(limits, hook.Timeout)
		}
	}
	limit := c.host.unstatedTimeout(c.hook)
	if len(limits) > 0 {
		limit = slices.Min(limits)
	}
	return limit - min(limit/4, 5*time.Second)
}

// IsSameEvent compares an event in the settings with one in a payload, which a
// host that reads another's settings calls by its own name.
func IsSameEvent(registered, called string) bool {
	return strings.EqualFold(registered, called) ||
		registered == "agentStop" && called == "Stop" || registered == "userPromptSubmitted" && called == "UserPromptSubmit"
}

// foldersToTop lists a folder and those above it, up to the top of its checkout. Outside any checkout it lists the folder alone.
func foldersToTop(start string) []string {
	folders := []string{filepath.Clean(start)}
	for folder := folders[0]; !gitdir.IsTop(folder); folders = append(folders, folder) {
		if filepath.Dir(folder) == folder {
			return folders[:1]
		}
		folder = filepath.Dir(folder)
	}
	return folders
}
