package phases

import (
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

const overviewForm = "- [ ] phase1_name: Title → pending"

// startsWithBox tells an overview's list of phases from a roadmap's, whose
// boxes stand below the heading of a phase.
func startsWithBox(lines []markdown.Line) bool {
	for _, line := range lines {
		if _, ok := line.Box(); ok || line.Kind == markdown.Heading {
			return line.Kind != markdown.Heading
		}
	}
	return false
}

// readOverview reads top-level boxes as phases. In a section of their own,
// every bullet must be one.
func (l *List) readOverview(lines []markdown.Line, ownSection bool) {
	for _, line := range lines {
		if _, isItem := line.Bullet(); !isItem || line.Depth > 1 && !hasStatus(line.Span) {
			continue
		}
		box, hasBox := line.Box()
		if phase, ok := readLabel(box); hasBox && ok {
			phase.Line = line.Number
			l.add(phase)
		} else if hasBox || ownSection {
			l.file.Complain(&l.Problems, line.Number, "expected a phase such as %q, its id being a folder's name", overviewForm)
		}
	}
	for _, line := range l.lines {
		if line.Kind == markdown.Front {
			line.Kind = markdown.Paragraph
		}
		if name, value, _ := line.Field(); name == "current_phase" || name == "current phase" {
			value = value.Trim("`*\"'")
			value = value.To(strings.IndexAny(value.Text+" ", " \t`*\"'"))
			l.pointer = &value
			return
		}
	}
}

func hasStatus(label source.Span) bool {
	_, status, _ := cutStatus(label)
	return status.Text != ""
}

func readLabel(box markdown.Box) (Phase, bool) {
	phase := Phase{box: &box, Status: Pending}
	var name string
	name, phase.statusAt, phase.countAt = cutStatus(box.Label)
	phase.Count = strings.Trim(strings.ReplaceAll(phase.countAt.Text, " ", ""), "()\t")
	// The box is what counts: a phase only called complete is still under way.
	if box.Done {
		phase.Status = Complete
	} else if phase.statusAt.Text != "" && Status(phase.statusAt.Text) != Pending {
		phase.Status = InProgress
	}
	var numbered bool
	if phase.ID, phase.Title, numbered = markdown.Numbered(name, "phase"); !numbered {
		id, title, _ := strings.Cut(strings.Replace(name, "：", ":", 1), ":")
		phase.ID, phase.Title = strings.Trim(id, "*` \t"), strings.TrimSpace(strings.TrimPrefix(title, "** "))
	}
	return phase, isFolderName(phase.ID)
}

func isFolderName(id string) bool {
	return id != "" && id[0] != '.' && !strings.ContainsFunc(id, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune("_-.", r)
	})
}

// cutStatus splits "name → status (1/2)". Where a part is absent, its span is
// the empty one at which it would stand.
func cutStatus(label source.Span) (name string, status, count source.Span) {
	at, arrow := -1, ""
	for _, each := range [...]string{"→", "->", "=>"} {
		if i := strings.LastIndex(label.Text, each); i > at {
			at, arrow = i, each
		}
	}
	if at >= 0 {
		status = statusWord(label.From(at + len(arrow)))
	}
	if Status(status.Text) == "" {
		end := label.From(len(label.Text))
		return label.Text, end, end
	}
	rest := label.From(status.End() - label.At).TrimLeft("*`")
	count = rest.To(0)
	if before, _, closed := strings.Cut(rest.Text, ")"); closed {
		if inside, opens := strings.CutPrefix(strings.TrimSpace(before), "("); opens && isCount(strings.ReplaceAll(inside, " ", "")) {
			count = rest.To(len(before) + 1)
		}
	}
	return strings.TrimSpace(label.Text[:at]), status, count
}

func isCount(text string) bool {
	done, total, _ := strings.Cut(text, "/")
	return done != "" && total != "" && strings.Trim(done+total, "0123456789") == ""
}
