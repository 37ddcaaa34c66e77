package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flowgate/flowgate/guards/internal/source"
)

// The characters that are a box by themselves.
const (
	checkMark    = "✅"
	openGlyphs   = "☐⬜🔲□◻❏"
	tickedGlyphs = "☑☒🗹" + checkMark
)

// The words that are a box in brackets.
var (
	openWords   = []string{"wip", "todo", "to do", "doing", "in progress", "pending", "blocked", "not started"}
	tickedWords = []string{"x", "✓", "✔", "done", "complete", "completed"}
)

// LooseBoxes returns the boxes of a line that has no Box. No renderer draws them,
// but their writer meant items all the same, and a list is not done without them.
func (l Line) LooseBoxes() []Box {
	return slices.DeleteFunc(l.looseBoxes(), Box.isLegend)
}

// isLegend reports whether a box only explains the marks, as "[ ] = to do" does.
func (b Box) isLegend() bool {
	label := strings.ToLower(strings.Trim(b.Label.Text, " -–:"))
	return label == "" || strings.HasPrefix(label, "=") || strings.HasPrefix(label, "means ") ||
		slices.Contains(openWords, label) || slices.Contains(tickedWords, label)
}

// IsCheckMark reports whether the box is ✅, which ticks a ⬜ but also decorates plain lists.
func (b Box) IsCheckMark() bool { return b.glyph && b.Mark.Text == checkMark }

func (l Line) looseBoxes() []Box {
	// In a heading, [WIP] is part of the title.
	if l.Kind != Paragraph || !strings.ContainsAny(l.Text, "[［【"+openGlyphs+tickedGlyphs) {
		return nil
	}
	if _, isProper := l.Box(); isProper {
		return nil
	}
	if box, ok := cutLooseBox(l.Span); ok {
		return []Box{box}
	}
	if boxes := boxesInRow(l.Span); len(boxes) > 0 {
		return boxes
	}
	// The box may also follow its text.
	content, isItem := l.Bullet()
	if at := len(content.Text) - len(" [ ]"); isItem && at > 0 && content.Text[at] == ' ' {
		if box, ok := cutLooseBox(content.From(at)); ok && box.Label.Text == "" && !box.glyph {
			box.Label = content.To(at).Trim(space)
			return []Box{box}
		}
	}
	return nil
}

// boxesInRow finds the cells of a table's row that begin with a box. A box that
// is alone in its cell stands for the first cell with text.
func boxesInRow(row source.Span) (boxes []Box) {
	if !strings.Contains(row.Text, "|") {
		return nil
	}
	var subject source.Span
	for _, cell := range cells(row) {
		if box, ok := cutLooseBox(cell.Trim(space)); ok {
			boxes = append(boxes, box)
		} else if subject.Text == "" && strings.ContainsFunc(cell.Text, unicode.IsLetter) {
			subject = cell.Trim(space)
		}
	}
	// A row with several symbols compares things.
	if len(boxes) > 1 && boxes[0].glyph {
		return nil
	}
	for i := range boxes {
		if boxes[i].Label.Text == "" {
			boxes[i].Label = subject
		}
	}
	return boxes
}

// cutLooseBox finds a box after anything that may stand for a bullet.
func cutLooseBox(content source.Span) (box Box, found bool) {
	content = pastBullet(content)
	first, size := utf8.DecodeRuneInString(content.Text)
	if strings.ContainsRune(openGlyphs+tickedGlyphs, first) {
		box, found = Box{Mark: content.To(size), Done: strings.ContainsRune(tickedGlyphs, first), Label: content.From(size), glyph: true}, true
	}
	for _, pair := range [][2]string{{"[", "]"}, {`\[`, `\]`}, {"［", "］"}, {"【", "】"}} {
		if end := strings.Index(content.Text, pair[1]); end > len(pair[0]) && strings.HasPrefix(content.Text, pair[0]) {
			box = Box{Mark: content.To(end).From(len(pair[0])), Label: content.From(end + len(pair[1]))}
			mark := strings.ToLower(strings.TrimSpace(box.Mark.Text))
			box.Done = slices.Contains(tickedWords, mark)
			isOpen := slices.Contains(openWords, mark)
			// A link or a reference has text, and so an empty one is a box.
			isLink := isLinkTarget(box.Label.Text) || strings.HasPrefix(box.Label.Text, "[") || strings.HasPrefix(box.Label.Text, ": http")
			found = mark == "" || (box.Done || isOpen) && !isLink
		}
	}
	box.Label = box.Label.TrimLeft("*_\ufe0e\ufe0f").Trim(space)
	return box, found
}

// pastBullet skips symbols, and a number or letter such as "a)". It stops at code,
// a quotation, a link, a cell's end and text that is struck through.
func pastBullet(content source.Span) source.Span {
	pastSymbols := func(span source.Span) source.Span {
		return span.From(len(span.Text) - len(strings.TrimLeftFunc(span.Text, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("[［【\\`\"'“!|~"+openGlyphs+tickedGlyphs, r)
		})))
	}
	const longestNumber = 3
	// Text that was copied from a terminal may begin with a colour.
	if colour, found := strings.CutPrefix(content.Text, "\x1b["); found {
		content = content.From(len(content.Text) - len(strings.TrimPrefix(strings.TrimLeft(colour, "0123456789;"), "m")))
	}
	content = pastSymbols(content)
	if end := strings.IndexAny(content.Text, ".) [`"); end > 0 && end <= longestNumber && strings.ContainsAny(content.Text[end:end+1], ".)") {
		return pastSymbols(content.From(end))
	}
	return content
}

// InOtherEncoding reports whether the line was added to the file in another encoding
// than its own, as by `>>` in PowerShell. UTF-16 read as UTF-8 has NULs, and "[ ]"
// read as UTF-16 gives one of two rare characters.
func (l Line) InOtherEncoding() bool {
	return strings.ContainsAny(l.Whole.Text, "\x00\u205b\u5b20") && strings.Trim(l.Whole.Text, "\x00") != ""
}
