package guards

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/guards/internal/behaviors"
	"github.com/flowgate/flowgate/guards/internal/checklist"
	"github.com/flowgate/flowgate/guards/internal/phases"
	"github.com/flowgate/flowgate/guards/internal/source"
	"github.com/flowgate/flowgate/guards/internal/spec"
	"github.com/flowgate/flowgate/internal/text"
)

// Marking asks for a change to entries of a file that the functions read.
type Marking struct {
	Path string
	// Items name checklist items, phases or behaviors.
	Items []string
	// As is the state to give them.
	As string
	// Count is "done/total" for a phase in progress, and Test a behavior's
	// test. Each is left as it is when empty.
	Count, Test string
}

// Mark carries out a Marking. It changes only the bytes meant, and writes
// nothing if the file says so already or if any item cannot be found.
func Mark(scope flow.Scope, marking Marking) error {
	if len(marking.Items) == 0 {
		return nil
	}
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

// edits looks for the items among the file's behaviors, then its phases, then
// its boxes, then its own status. When none has them, the complaint is that of
// the first kind that the file holds.
func (m Marking) edits(file source.File) ([]source.Edit, error) {
	var notFound error
	if list := behaviors.Read(file, true); list.Total > 0 {
		places, err := behaviors.Index(list).Find(m.Items)
		if err == nil {
			return behaviors.Mark(list, places, m.As, m.Test)
		}
		notFound = err
	}
	if list := phases.Read(file, true); phases.Declared(list) {
		places, err := phases.Index(list).Find(m.Items)
		switch {
		case err != nil:
			notFound = cmp.Or(notFound, err)
		case len(list.Problems) > 0:
			return nil, errors.New(list.Problems[0])
		default:
			return phases.Mark(list, places, m.As, m.Count)
		}
	}
	status := phases.Status(m.As)
	edits, err := checklist.Mark(file, m.Items, status == phases.Complete)
	if err != nil && notFound == nil && len(m.Items) == 1 && strings.EqualFold(m.Items[0], "status") {
		if edits := spec.MarkStatus(file, m.As); edits != nil {
			return edits, nil
		}
	}
	switch {
	case err != nil:
		return nil, cmp.Or(notFound, err)
	case status != phases.Complete && status != phases.Pending:
		return nil, fmt.Errorf("an item is marked as done or open, not %q", m.As)
	}
	return edits, nil
}
