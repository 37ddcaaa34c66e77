package hosts

import (
	"os"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
)

// Some hosts send the reason of a blocked stop back as if the person had typed
// it. Gemini joins the reasons of all the hooks that blocked, and Copilot takes
// the first, which need not be flowgate's.

func (c *Call) blockNote() string { return c.notes.path(c.Session, "blocked") }

// stopWithEcho raises a stop, and prepares for the echo of its refusal.
func (c *Call) stopWithEcho() {
	c.raise(flow.Stop, unheard)
	c.notes.forget(c.blockNote())
	c.refused = func(reason string) {
		firstLine, _, _ := strings.Cut(reason, "\n")
		c.notes.write(c.blockNote(), firstLine)
	}
}

func (c *Call) promptUnlessEcho(prompt string, heard bool) {
	if words, _ := typedWords(prompt); !c.answersBlock(words) && !strings.HasPrefix(words, signature) {
		c.prompt(prompt, heard)
	}
}

// answersBlock reports whether a prompt is the first since a blocked stop, and
// quotes it. How soon it came is not used: to drop a person's queued words is
// worse than to take another hook's for theirs.
func (c *Call) answersBlock(prompt string) bool {
	if c.notes.dir == "" {
		return false
	}
	reason, err := os.ReadFile(c.blockNote())
	if err != nil {
		return false
	}
	c.notes.forget(c.blockNote())
	return len(reason) > 0 && strings.Contains(prompt, string(reason))
}
