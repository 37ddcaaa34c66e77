package phases

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
)

// readRoadmap reports whether the file has a section for each phase.
func (l *List) readRoadmap() bool {
	covered := 0
	for _, section := range markdown.Sections(l.lines) {
		id, title, isPhase := markdown.Numbered(section.Heading.Text, "phase")
		if !isPhase {
			continue
		}
		// "#### Phase 1 notes" inside phase 1 is no second phase.
		if section.Heading.Number <= covered && l.Items[len(l.Items)-1].ID == id {
			continue
		}
		covered = section.Heading.Number + len(section.Body)
		l.readSection(section, Phase{ID: id, Title: title, Line: section.Heading.Number, Status: Pending, inRoadmap: true})
	}
	return len(l.Items) > 0
}

func (l *List) readSection(section markdown.Section, phase Phase) {
	const expected = `expected "**Status:** pending", "in-progress" or "done"`
	body := section.Body
	if next := slices.IndexFunc(body, func(line markdown.Line) bool {
		id, _, isPhase := markdown.Numbered(line.Text, "phase")
		return isPhase && line.Kind == markdown.Heading && id != phase.ID
	}); next >= 0 {
		body = body[:next]
	}
	field := func(names ...string) string { return strings.Join(markdown.FieldValues(body, names...), "\n") }
	phase.Goal, phase.Scope, phase.Deliverable = field("goal"), field("scope"), field("deliverable", "deliverables")
	phase.DependsOn = field("depends on")
	if box, ok := section.Heading.Box(); ok {
		phase.box = &box
	}
	line := statusLine(body)
	_, value, hasStatus := line.Field()
	word := statusWord(value)
	switch status := Status(word.Text); {
	case hasStatus && status == "":
		l.file.Complain(&l.Problems, line.Number, "%s", expected)
	case hasStatus:
		phase.Status, phase.statusAt = status, word
	case phase.box == nil:
		l.file.Complain(&l.Problems, phase.Line, "phase %s has no status; %s", phase.ID, expected)
	case phase.box.Done:
		phase.Status = Complete
	}
	l.add(phase)
}

// statusLine prefers the phase's own field to a bullet of its scope that
// happens to begin with "Status:".
func statusLine(body []markdown.Line) (found markdown.Line) {
	rank := func(line markdown.Line) int {
		if line.Item {
			return line.Depth
		}
		return 0
	}
	for _, line := range body {
		if name, _, _ := line.Field(); name == "status" && (found.Number == 0 || rank(line) < rank(found)) {
			found = line
		}
	}
	return found
}
