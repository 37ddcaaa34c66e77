package hosts

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tailscale/hujson"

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

// Timeouts reads a settings file, and gives the time limit of flowgate's hook
// for each event that has one. A file that cannot be read has none.
func (h *Host) Timeouts(path string) map[string]time.Duration {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	var settings object
	if data, err = hujson.Standardize([]byte(text.Decode(data))); err != nil || json.Unmarshal(data, &settings) != nil {
		return nil
	}
	timeouts := map[string]time.Duration{}
	events := settings.object("hooks")
	for event := range events {
		for _, entry := range events.objects(event) {
			// An entry is a handler, or a group of them.
			for _, handler := range append(entry.objects("hooks"), entry) {
				if h.IsHookCommand(handler.text("command", "bash")) {
					stated := time.Duration(member[float64](handler, h.TimeoutKey) * float64(h.TimeoutUnit))
					timeouts[event] = cmp.Or(stated, h.unstatedTimeout(event))
				}
			}
		}
	}
	return timeouts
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

// projectFiles are the project's files that may hold the host's hooks.
func (c *Call) projectFiles(host *Host) []string {
	var files []string
	for _, pattern := range host.settings {
		root := cmp.Or(c.ProjectDir, c.notes.root)
		folder, name := filepath.Split(filepath.Join(root, pattern))
		entries, _ := os.ReadDir(folder) // No folder, no hooks.
		for _, entry := range entries {
			if matched, _ := filepath.Match(name, entry.Name()); matched {
				files = append(files, folder+entry.Name())
			}
		}
	}
	return files
}

// isRepeat reports whether the host also calls flowgate for this event by
// another way, which then is the one that counts: a plugin's hook yields to the
// project's, and one borrowed from Claude Code to the host's own.
func (c *Call) isRepeat() bool {
	if !c.borrowed && c.pluginRoot() == "" {
		return false
	}
	return slices.ContainsFunc(c.projectFiles(c.host), func(file string) bool {
		timeouts := c.host.Timeouts(file)
		return timeouts[c.hook] > 0 || c.borrowed && len(timeouts) > 0
	})
}

// patience is the installed time limit of this hook, less time to reply.
func (c *Call) patience() time.Duration {
	owner := c.host
	if c.borrowed {
		owner = claude
	}
	files := c.projectFiles(owner)
	if root := c.pluginRoot(); root != "" {
		files = []string{filepath.Join(root, "hooks", "hooks.json")}
	}
	var limits []time.Duration
	for _, file := range files {
		for event, limit := range owner.Timeouts(file) {
			if strings.EqualFold(event, c.hook) {
				limits = append(limits, limit)
			}
		}
	}
	limit := c.host.unstatedTimeout(c.hook)
	if len(limits) > 0 {
		limit = slices.Min(limits)
	}
	return limit - min(limit/4, 5*time.Second)
}
