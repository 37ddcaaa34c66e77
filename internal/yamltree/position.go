package yamltree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-yaml/token"

	"github.com/flowgate/flowgate/internal/diag"
)

// file is the source of a tree.
type file struct {
	dialect
	name   string
	lines  []string
	report *diag.Report
}

// longLine is the length past which places in a line are not refined, which
// would take quadratic time in a file of one line.
const longLine = 4096

func (f *file) line(number int) string {
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return f.lines[number-1]
}

func (f *file) pos(line, offset int) diag.Pos {
	return diag.Pos{File: f.name, Line: line, Col: utf8.RuneCountInString(f.line(line)[:offset]) + 1}
}

// offset is the byte of its line at which a column begins.
func (f *file) offset(pos diag.Pos) int {
	col := 1
	for offset := range f.line(pos.Line) {
		if col == pos.Col {
			return offset
		}
		col++
	}
	return len(f.line(pos.Line))
}

// locate gives the place of a token. The scanner's column is off after trailing
// spaces, tabs and tags, so the token's text is sought near it.
func (f *file) locate(t *token.Token) diag.Pos {
	if t == nil || t.Position == nil {
		return diag.Start(f.name)
	}
	pos := diag.Pos{File: f.name, Line: min(max(t.Position.Line, 1), len(f.lines)), Col: max(t.Position.Column, 1)}
	line := f.line(pos.Line)
	if len(line) > longLine {
		return pos
	}
	written, _, _ := strings.Cut(strings.TrimSpace(t.Origin), "\n")
	written = strings.TrimSpace(written)
	at := f.offset(pos)
	for distance := range len(line) + 1 {
		for _, offset := range [...]int{at - distance, at + distance} {
			if offset >= 0 && offset <= len(line) && strings.HasPrefix(line[offset:], written) {
				return f.pos(pos.Line, offset)
			}
		}
	}
	return pos
}

// firstTextBelow is where the text of a block scalar begins.
func (f *file) firstTextBelow(header diag.Pos) diag.Pos {
	for number := header.Line + 1; number <= len(f.lines); number++ {
		if offset := strings.IndexFunc(f.line(number), isVisible); offset >= 0 {
			return f.pos(number, offset)
		}
	}
	return header
}

func isVisible(r rune) bool { return !unicode.IsSpace(r) }

// PosAt is the place in the file of a byte of the scalar, or of its last
// character for an offset past the end. Quoting and folding add characters and
// change white space but keep the rest in order, so the two are walked together.
func (n *Node) PosAt(offset int) diag.Pos {
	const mostSkipped = 12 // a quote and the longest escape
	if n.file.report.Crowded() {
		return n.Pos
	}
	last := strings.LastIndexFunc(n.Scalar, isVisible)
	line, at := n.Pos.Line, n.file.offset(n.Pos)
	for index, want := range n.Scalar {
		if !isVisible(want) {
			continue
		}
		for skipped := 0; ; {
			if at >= len(n.file.line(line)) {
				if line, at = line+1, 0; line > len(n.file.lines) {
					return n.Pos
				}
				continue
			}
			got, size := utf8.DecodeRuneInString(n.file.line(line)[at:])
			at += size
			if got == '\\' && want != '\\' && want != '"' {
				at++ // the letter of an escape such as \n is not text
			}
			if got == want {
				break
			}
			if isVisible(got) {
				if skipped++; skipped > mostSkipped {
					return n.Pos
				}
			}
		}
		if index >= offset || index == last {
			return n.file.pos(line, max(at-utf8.RuneLen(want), 0))
		}
	}
	return n.Pos
}
