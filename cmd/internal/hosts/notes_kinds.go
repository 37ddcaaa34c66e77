package hosts

import (
	"encoding/hex"
	"os"
	"path/filepath"

	"github.com/flowgate/flowgate/engine/flow"
)

// noteName spells an id from a payload as a file name.
func noteName(id string) string { return hex.EncodeToString([]byte(id)) }

// content gives a note, or "" if there is none.
func (n notes) content(path string) string {
	if n.dir == "" {
		return ""
	}
	content, _ := os.ReadFile(path)
	return string(content)
}

// takeOne deletes one note of a folder, and reports whether there was one. Of
// hooks that overlap, each gets another.
func (n notes) takeOne(folder string) bool {
	for _, entry := range n.list(folder) {
		if n.readOnly || os.Remove(filepath.Join(folder, entry.Name())) == nil {
			return true
		}
	}
	return false
}

// noticeAtStop keeps what the person is to be told until the agent stops, for a host that shows it only then.
func (c *Call) noticeAtStop(notice string) string {
	note := c.notes.path(c.Session, "notices")
	if c.Event.Name != flow.Stop {
		if notice != "" && c.Event.Name != flow.SessionEnd {
			c.notes.write(note, paragraphs(c.notes.content(note), notice))
		}
		return ""
	}
	defer c.notes.forget(note)
	return paragraphs(c.notes.content(note), notice)
}
