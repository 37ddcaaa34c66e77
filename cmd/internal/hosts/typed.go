package hosts

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
)

// prompt raises a prompt for the words that the person typed. Hosts send other
// messages through the same hook, and those raise nothing.
func (c *Call) prompt(sent string, heard bool) {
	if words, typed := typedWords(sent); typed {
		c.raise(flow.Prompt, heard)
		c.Event.Text = words
	}
}

// typedWords takes away what an editor or the host has put around a prompt.
func typedWords(sent string) (words string, typed bool) {
	// Codex's editor extension has headings in place of tags.
	if request, found := afterLast(sent, "## My request for Codex:"); found && strings.HasPrefix(sent, "# ") {
		return strings.TrimSpace(request), true
	}
	words, typed = sent, true
	for {
		rest := strings.TrimSpace(words)
		tag := openingTag(rest)
		if isMessageTag(tag) || isMessageTag(openingTag(withoutLabel(rest))) {
			return "", false
		}
		// The last closing tag counts, since a selection may itself hold one.
		after, closed := afterLast(rest, "</"+tag+">")
		if !closed || !isContextTag(tag) {
			return words, typed
		}
		words = strings.TrimSpace(after)
		typed = words != "" || tag != "system-reminder"
	}
}

// isMessageTag knows the tags of what a task, another agent or an outside service has sent.
func isMessageTag(tag string) bool {
	return slices.Contains([]string{
		"task-notification", "agent-message", "teammate-message", "cross-session-message", "channel", "wake", "relay", "system-note",
		"mcp-resource-update", "mcp-polling-update", "subagent_notification", "system_notification",
	}, tag)
}

// isContextTag knows the tags of what comes ahead of the person's words.
func isContextTag(tag string) bool {
	return strings.HasPrefix(tag, "ide_") || slices.Contains([]string{"terminal", "browser", "browser_instruction", "system-reminder", "hook_context"}, tag)
}

// openingTag gives the name of the tag that a text begins with, or "".
func openingTag(text string) string {
	if end := strings.IndexAny(text, "> \t\r\n"); end > 0 && text[0] == '<' {
		return text[1:end]
	}
	return ""
}

// withoutLabel drops the "[time]" or "Someone sent a message:" that may introduce a message.
func withoutLabel(text string) string {
	if _, rest, found := strings.Cut(text, "]"); found && text[0] == '[' {
		return strings.TrimSpace(rest)
	}
	if line, rest, _ := strings.Cut(text, "\n"); strings.Contains(line, " sent a message") {
		return rest
	}
	return text
}

// afterLast gives what follows the last separator, or else the whole text.
func afterLast(text, separator string) (rest string, found bool) {
	if at := strings.LastIndex(text, separator); at >= 0 {
		return text[at+len(separator):], true
	}
	return text, false
}
