package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape spells out, as in \u001b, each character that a terminal would obey
// or that reorders the text around it. Tabs and line ends stay. JSON spells
// characters the same way, so escaped JSON keeps its meaning.
func Escape(text string) string {
	var escaped strings.Builder
	copied := 0
	for at, r := range text {
		if r >= ' ' && r <= '~' || r == '\n' || r == '\t' || strings.HasPrefix(text[at:], "\r\n") {
			continue
		}
		if unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069' {
			fmt.Fprintf(&escaped, `%s\u%04x`, text[copied:at], r)
			copied = at + utf8.RuneLen(r)
		}
	}
	if copied == 0 {
		return text
	}
	return escaped.String() + text[copied:]
}
