package phases

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

// Declared tells a list of phases from a plain checklist that could be read as one.
func Declared(l List) bool {
	if l.pointer != nil || slices.ContainsFunc(l.Items, func(p Phase) bool { return p.statusAt.Text != "" }) {
		return true
	}
	_, hasSection := markdown.Under(l.lines, "phases")
	allTitled := !slices.ContainsFunc(l.Items, func(p Phase) bool { return p.Title == "" })
	return l.Total > 0 && len(l.Problems) == 0 && (hasSection || allTitled)
}

// Index finds phases by id, title or "phase N".
func Index(l List) *source.Index {
	index := l.file.Index("phase")
	for _, phase := range l.Items {
		index.Add(phase.Line, phase.ID, phase.Title, phase.ID+": "+phase.Title, fmt.Sprint(phase.Number), fmt.Sprint("phase ", phase.Number))
	}
	return index
}

// Mark gives the edits that set the status of the phases at some places. One
// in progress gets the count, if given, and current_phase points at it.
func Mark(l List, places []int, as, count string) ([]source.Edit, error) {
	status := Status(as)
	if status == "" {
		return nil, fmt.Errorf("a phase is marked as pending, in_progress or complete, not %q", as)
	}
	if count != "" && !isCount(count) {
		return nil, fmt.Errorf(`a count is done/total, such as "1/2", not %q`, count)
	}
	tick := markdown.Tick(l.lines, "x")
	var edits []source.Edit
	for _, at := range places {
		phase := l.Items[at]
		if phase.box != nil {
			edits = append(edits, phase.box.Set(status == Complete, tick)...)
		}
		edits = append(edits, phase.setStatus(status, count)...)
	}
	if status == InProgress && l.pointer != nil && len(places) > 0 {
		edits = append(edits, l.point(l.Items[places[0]].ID))
	}
	return edits, nil
}

func (l List) point(id string) source.Edit {
	if l.pointer.Text == "" && l.file.Text[l.pointer.At-1] == ':' {
		id = " " + id
	}
	return source.Edit{Old: *l.pointer, New: id}
}

func (p Phase) setStatus(status, count string) []source.Edit {
	var edits []source.Edit
	switch {
	case p.statusAt.Text != "" && Status(p.statusAt.Text) != status:
		edits = append(edits, source.Edit{Old: p.statusAt, New: p.spell(status)})
	case p.statusAt.Text == "" && (status != InProgress || p.inRoadmap):
		return nil // the box says it all
	case p.statusAt.Text == "":
		edits = append(edits, source.Edit{Old: p.statusAt, New: " → " + status})
	}
	switch {
	case p.inRoadmap || Status(p.statusAt.Text) == status && (count == "" || count == p.Count):
	case status == InProgress && count != "":
		edits = append(edits, source.Edit{Old: p.countAt, New: " (" + count + ")"})
	case status != InProgress && Status(p.statusAt.Text) != status:
		edits = append(edits, source.Edit{Old: p.countAt})
	}
	return edits
}

// spell writes a status in the words of the phase's format, and in the case
// of the word that it replaces.
func (p Phase) spell(status string) string {
	if p.inRoadmap {
		status = strings.NewReplacer(InProgress, "in-progress", Complete, "done").Replace(status)
	}
	return source.InCaseOf(p.statusAt.Text, status)
}
