package guards

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/checklist"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/internal/text"
)

// Marking asks for a change to entries of a file that the functions read.
type Marking struct {
	Path string
	// Items name checklist items.
	Items []string
	// As is the state to give them.
	As string
}

// Mark carries out a Marking. It changes only the bytes meant, and writes
// nothing if the file says so already or if any item cannot be found.
func Mark(scope flow.Scope, marking Marking) error {
	saved, err := readBytes(scope, marking.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New(absence(marking.Path))
	} else if err != nil {
		return err
	}
	edits, err := marking.edits(source.File{Path: marking.Path, Text: text.Decode(saved)})
	if err != nil {
		return err
	}
	edited, err := source.Apply(saved, edits)
	if err != nil {
		return fmt.Errorf("%s: %w", marking.Path, err)
	}
	if bytes.Equal(edited, saved) {
		return nil
	}
	return scope.World().WriteFile(marking.Path, edited)
}

func (m Marking) edits(file source.File) ([]source.Edit, error) {
	switch strings.ToLower(m.As) {
	case "done", "complete":
		return checklist.Mark(file, m.Items, true)
	case "open", "pending":
		return checklist.Mark(file, m.Items, false)
	}
	return nil, fmt.Errorf("an item is marked as done or open, not %q", m.As)
}
