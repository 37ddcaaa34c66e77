// Package text turns files into text, and long text into short.
package text

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads a file as people save it: a byte order mark picks the encoding
// and is dropped, and CRLF becomes LF.
func Decode(data []byte) string {
	// Both decoders replace what they cannot read, so there is no error.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return strings.ReplaceAll(string(decoded), "\r\n", "\n")
}

// DecodeLines is Decode for a file that is read by lines. If they all end in a
// bare CR, each becomes LF, which leaves every offset as it was.
func DecodeLines(data []byte) string {
	decoded := Decode(data)
	if strings.Contains(decoded, "\n") {
		return decoded
	}
	return strings.ReplaceAll(decoded, "\r", "\n")
}
