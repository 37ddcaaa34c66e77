// Package source is what all file formats share: errors that point at a line,
// and edits that leave every other byte of a file as it was saved.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/flowgate/flowgate/internal/text"
)

// File is a project file, decoded.
type File struct {
	Path string
	Text string
	// Skipped counts the file's lines above Text, when that is only a part.
	Skipped int
}

// Errorf tells what is wrong at a line of the file, or with all of it for line 0.
func (f File) Errorf(line int, format string, args ...any) error {
	if line == 0 {
		return fmt.Errorf("%s: %s", f.Path, fmt.Sprintf(format, args...))
	}
	return fmt.Errorf("%s:%d: %s", f.Path, f.Skipped+line, fmt.Sprintf(format, args...))
}

// Complain adds to problems a place that could not be understood.
func (f File) Complain(problems *[]string, line int, format string, args ...any) {
	*problems = append(*problems, f.Errorf(line, format, args...).Error())
}

// Span is a piece of a file's text, with the offset at which it begins.
type Span struct {
	Text string
	At   int
}

// End is the offset just after the span.
func (s Span) End() int { return s.At + len(s.Text) }

// From drops the first n bytes.
func (s Span) From(n int) Span { return Span{s.Text[n:], s.At + n} }

// To keeps the first n bytes.
func (s Span) To(n int) Span { return Span{s.Text[:n], s.At} }

// TrimLeft drops leading characters of the set.
func (s Span) TrimLeft(set string) Span {
	return s.From(len(s.Text) - len(strings.TrimLeft(s.Text, set)))
}

// Trim drops characters of the set from both ends.
func (s Span) Trim(set string) Span {
	s = s.TrimLeft(set)
	return s.To(len(strings.TrimRight(s.Text, set)))
}

// Edit replaces a span with text that holds no line break.
type Edit struct {
	Old Span
	New string
}

// Apply makes edits, whose spans lie in text.Decode(saved), to the saved
// bytes. Encoding, byte order mark and line endings stay as they are.
func Apply(saved []byte, edits []Edit) ([]byte, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Old.At, b.Old.At) })
	decoded := text.Decode(saved)
	walk := newCursor(saved, decoded)
	var out []byte
	var want strings.Builder
	copied, read := 0, 0
	for _, edit := range slices.Compact(edits) {
		if edit.Old.At < read {
			return nil, errors.New("two changes overlap")
		}
		out = append(out, saved[copied:walk.seek(edit.Old.At)]...)
		out = append(out, text.EncodeLike(saved, edit.New)...)
		want.WriteString(decoded[read:edit.Old.At] + edit.New)
		copied, read = walk.seek(edit.Old.End()), edit.Old.End()
	}
	out = append(out, saved[copied:]...)
	if text.Decode(out) != want.String()+decoded[read:] {
		return nil, errors.New("its encoding is damaged: save it again as UTF-8")
	}
	return out, nil
}

// cursor walks the saved bytes and their decoded text in step.
type cursor struct {
	saved       []byte
	decoded     string
	wide        bool // UTF-16
	crlf        []byte
	raw, offset int
}

func newCursor(saved []byte, decoded string) *cursor {
	c := &cursor{saved: saved, decoded: decoded, crlf: text.EncodeLike(saved, "\r\n")}
	c.wide = len(c.crlf) > len("\r\n")
	if mark := text.EncodeLike(saved, "\ufeff"); bytes.HasPrefix(saved, mark) {
		c.raw = len(mark)
	}
	return c
}

// seek moves forward to an offset of the text and returns that of the bytes.
func (c *cursor) seek(offset int) int {
	for c.offset < offset {
		r, size := utf8.DecodeRuneInString(c.decoded[c.offset:])
		width := size
		switch {
		case bytes.HasPrefix(c.saved[c.raw:], c.crlf):
			width = len(c.crlf)
		case c.wide:
			width = 2 * utf16.RuneLen(r)
		}
		c.offset, c.raw = c.offset+size, min(c.raw+width, len(c.saved))
	}
	return c.raw
}
