package markdown

import (
	"strings"

	"github.com/flowgate/flowgate/guards/internal/source"
)

const tabStop = 4

// position is the unread rest of a line. Its column may lie inside a tab.
type position struct {
	source.Span
	column int
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func (p *position) blank() bool { return p.TrimLeft(space).Text == "" }

// indent counts the columns of space ahead.
func (p *position) indent() int {
	column := p.column
	for i := 0; i < len(p.Text) && isSpace(p.Text[i]); i++ {
		if p.Text[i] == '\t' {
			column += tabStop - column%tabStop
		} else {
			column++
		}
	}
	return column - p.column
}

func (p *position) skip(columns int) {
	for ; columns > 0 && p.Text != ""; columns-- {
		p.column++
		if p.Text[0] != '\t' || p.column%tabStop == 0 {
			p.Span = p.From(1)
		}
	}
}

func (p *position) cutQuote() bool {
	indent := p.indent()
	if indent >= codeIndent || !strings.HasPrefix(p.TrimLeft(space).Text, ">") {
		return false
	}
	p.skip(indent + 1)
	p.skip(min(p.indent(), 1))
	return true
}

// cutBullet consumes a list marker and returns the indent of the item's
// content, or 0 if no item begins here.
func (p *position) cutBullet(interrupts bool) int {
	content := p.Trim(space).Text
	length := markerLength(content)
	if length == 0 || isRule(content) {
		return 0
	}
	empty := length == len(content)
	if interrupts && (empty || length > 1 && strings.TrimLeft(content[:length-1], "0") != "1") {
		return 0
	}
	width := p.indent() + length
	p.skip(width)
	gap := p.indent()
	if empty || gap > codeIndent {
		gap = 1
	}
	p.skip(gap)
	return width + gap
}

// skipMarkers consumes all quote and list markers, and reports whether a list's was among them.
func (p *position) skipMarkers() (listed bool) {
	for {
		if length := markerLength(p.TrimLeft(space).Text); length > 0 {
			p.skip(p.indent() + length)
			listed = true
		} else if !p.cutQuote() {
			p.skip(p.indent())
			return listed
		}
	}
}

// markerLength measures the "-" or "12." that begins a list item, if any.
func markerLength(content string) int {
	const mostDigits = 9
	digits := len(content) - len(strings.TrimLeft(content, "0123456789"))
	markers := "-+*"
	if digits > 0 {
		markers = ".)"
	}
	if digits > mostDigits || digits == len(content) || strings.IndexByte(markers, content[digits]) < 0 ||
		digits+1 < len(content) && !isSpace(content[digits+1]) {
		return 0
	}
	return digits + 1
}

// unbulleted is what follows the list marker that a span begins with. It is
// empty when there is no marker.
func unbulleted(span source.Span) source.Span {
	span = span.TrimLeft(space)
	length := markerLength(span.Text)
	if length == 0 {
		return span.To(0)
	}
	return span.From(length).TrimLeft(space)
}

// Bullet is the content of the list item that the line begins. That includes
// an item which CommonMark joins to the paragraph above, because it is indented
// too far or numbered from other than 1: its writer still meant an item.
func (l Line) Bullet() (source.Span, bool) {
	if l.Continues {
		content := unbulleted(l.Span)
		return content, content.Text != ""
	}
	return l.Span, l.Item && l.Prose()
}
