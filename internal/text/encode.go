package text

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// encodingOf gives the encoding that a file's byte order mark names. It treats
// the mark as any other character. UTF-8 is passed on unchecked, so that a
// file in an older encoding keeps its bytes.
func encodingOf(saved []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(saved, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(saved, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

// encode gives the bytes of s in the encoding of a saved file.
func encode(saved []byte, s string) []byte {
	encoded, _ := encodingOf(saved).NewEncoder().Bytes([]byte(s)) // Unicode holds any text.
	return encoded
}

// DecodeForEdit is Decode, but leaves line endings as they are. Intact reports
// whether EncodeLike gives the saved bytes back, which a damaged file prevents.
func DecodeForEdit(saved []byte) (s string, intact bool) {
	decoded, _ := encodingOf(saved).NewDecoder().Bytes(saved) // It replaces what it cannot read.
	s = strings.TrimPrefix(string(decoded), byteOrderMark)
	return s, bytes.Equal(EncodeLike(saved, s), saved)
}

// EncodeLike gives the bytes of s with the byte order mark and the encoding of
// a saved file.
func EncodeLike(saved []byte, s string) []byte {
	if bytes.HasPrefix(saved, encode(saved, byteOrderMark)) {
		s = byteOrderMark + s
	}
	return encode(saved, s)
}

// AppendLines adds text to a saved file, beginning on a line of its own and in
// the file's encoding and line endings.
func AppendLines(saved []byte, s string) []byte {
	if before := Decode(saved); s != "" && before != "" && !strings.HasSuffix(before, "\n") && s[0] != '\n' {
		s = "\n" + s
	}
	return slices.Concat(saved, encode(saved, endLinesLike(saved, s)))
}

// SaveLike gives a new text for a saved file, with its byte order mark,
// encoding and line endings.
func SaveLike(saved []byte, s string) []byte { return EncodeLike(saved, endLinesLike(saved, s)) }

func endLinesLike(saved []byte, s string) string {
	if bytes.Contains(saved, encode(saved, "\r\n")) {
		return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\n", "\r\n")
	}
	return s
}
