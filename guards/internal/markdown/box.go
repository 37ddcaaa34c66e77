package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flowgate/flowgate/guards/internal/source"
)

// Box is a check box, such as "[x]".
type Box struct {
	// Mark is what stands between the brackets.
	Mark source.Span
	Done bool
	// Starred is set for "[ ]*", the mark of an optional item.
	Starred bool
	// Label is the text after the box.
	Label source.Span

	// glyph is set when Mark is the whole box, as ☐ is.
	glyph bool
}

// Box returns the box that begins a list item or a heading.
func (l Line) Box() (Box, bool) {
	if l.Kind == Heading {
		return cutBox(l.Span)
	}
	if content, ok := l.Bullet(); ok {
		return cutBox(content)
	}
	return Box{}, false
}

func cutBox(content source.Span) (Box, bool) {
	end := strings.IndexByte(content.Text, ']')
	if end < 0 || content.Text[0] != '[' || isLinkTarget(content.Text[end+1:]) {
		return Box{}, false
	}
	box := Box{Mark: content.To(end).From(1), Label: content.From(end + 1)}
	// Emoji come with a variation selector or without.
	mark := strings.TrimRight(strings.TrimSpace(box.Mark.Text), "\ufe0e\ufe0f")
	symbol, size := utf8.DecodeRuneInString(mark)
	switch {
	case mark == "":
	case size < len(mark) || symbol == '[':
		return Box{}, false
	case strings.ContainsRune("xX✓✔✅☑🗸🗹√", symbol):
		box.Done = true
	case unicode.IsLetter(symbol) || unicode.IsDigit(symbol):
		return Box{}, false
	}
	for _, star := range [...]string{"*", `\*`} {
		if rest, ok := strings.CutPrefix(box.Label.Text, star); ok && (rest == "" || isSpace(rest[0])) {
			box.Starred, box.Label = true, box.Label.From(len(star))
			break
		}
	}
	box.Label = box.Label.Trim(space)
	return box, true
}

func isLinkTarget(text string) bool {
	end := strings.IndexAny(text, ")"+space)
	return end > 0 && text[0] == '(' && (text[end] == ')' || strings.HasPrefix(text[end:], ` "`))
}

// Tick is the mark that most ticked boxes of a document have, or fallback.
func Tick(lines []Line, fallback string) string {
	counts := map[string]int{}
	tick := fallback
	for _, line := range lines {
		if box, ok := line.Box(); ok && box.Done {
			mark := strings.TrimSpace(box.Mark.Text)
			if counts[mark]++; counts[mark] > counts[tick] {
				tick = mark
			}
		}
	}
	return tick
}

// Set gives the edits that tick the box or clear it: none if it is so already.
func (b Box) Set(done bool, tick string) []source.Edit {
	switch {
	case b.Done == done:
		return nil
	case b.glyph && done:
		return []source.Edit{{Old: b.Mark, New: "☑"}}
	case b.glyph:
		return []source.Edit{{Old: b.Mark, New: "☐"}}
	case done:
		return []source.Edit{{Old: b.Mark, New: tick}}
	default:
		return []source.Edit{{Old: b.Mark, New: " "}}
	}
}
