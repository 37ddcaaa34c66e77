package hosts

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/engine"
)

// edits does the job of Call.writes for a tool that may change several files, or has keys of its own.
func (c *Call) edits(edits ...engine.Edit) {
	var added []string
	for _, edit := range edits {
		if added = append(added, edit.New); edit.Path == "" {
			continue
		}
		c.Event.Edits = append(c.Event.Edits, edit)
		if !slices.Contains(c.Event.Writes, edit.Path) {
			c.Event.Writes = append(c.Event.Writes, edit.Path)
		}
	}
	c.Event.Kind, c.Event.Text = engine.KindWrite, strings.Join(added, "\n")
}

// replacement reads an edit in the keys that OpenCode and VS Code share.
func replacement(input object) engine.Edit {
	return engine.Edit{Path: input.text("filePath"), Old: input.text("oldString"), New: input.text("newString")}
}
