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
