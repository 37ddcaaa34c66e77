// Package source is what all file formats share: errors that point at a line,
// and edits that leave every other byte of a file as it was saved.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	rest, intact := text.DecodeForEdit(saved)
	if !intact {
		return nil, errors.New("its encoding is damaged: save it again as UTF-8")
	}
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Old.At, b.Old.At) })
	var out strings.Builder
	read := 0
	for _, edit := range slices.Compact(edits) {
		if edit.Old.At < read {
			return nil, errors.New("two changes overlap")
		}
		var kept string
		kept, rest = cutDecoded(rest, edit.Old.At-read)
		_, rest = cutDecoded(rest, len(edit.Old.Text))
		out.WriteString(kept + edit.New)
		read = edit.Old.End()
	}
	return text.EncodeLike(saved, out.String()+rest), nil
}

// cutDecoded cuts a text after n bytes, counting CRLF as the one byte that
// text.Decode makes of it.
func cutDecoded(s string, n int) (before, after string) {
	at := 0
	for ; n > 0 && at < len(s); n, at = n-1, at+1 {
		if strings.HasPrefix(s[at:], "\r\n") {
			at++
		}
	}
	return s[:at], s[at:]
}
