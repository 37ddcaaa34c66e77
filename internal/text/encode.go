package text

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
)

// EncodeLike gives the bytes of s in the encoding of a saved file, without a
// byte order mark.
func EncodeLike(saved []byte, s string) []byte {
	var order binary.AppendByteOrder
	switch {
	case bytes.HasPrefix(saved, []byte("\xff\xfe")):
		order = binary.LittleEndian
	case bytes.HasPrefix(saved, []byte("\xfe\xff")):
		order = binary.BigEndian
	default:
		return []byte(s)
	}
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return encoded
}

// AppendLines adds text to a saved file, beginning on a line of its own and in
// the file's encoding and line endings.
func AppendLines(saved []byte, s string) []byte {
	if before := Decode(saved); s != "" && before != "" && !strings.HasSuffix(before, "\n") && s[0] != '\n' {
		s = "\n" + s
	}
	return slices.Concat(saved, linesLike(saved, s))
}

// SaveLike gives a new text for a saved file, with its byte order mark,
// encoding and line endings.
func SaveLike(saved []byte, s string) []byte {
	if bytes.HasPrefix(saved, EncodeLike(saved, "\ufeff")) {
		s = "\ufeff" + s
	}
	return linesLike(saved, s)
}

func linesLike(saved []byte, s string) []byte {
	if bytes.Contains(saved, EncodeLike(saved, "\r\n")) {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\n", "\r\n")
	}
	return EncodeLike(saved, s)
}
