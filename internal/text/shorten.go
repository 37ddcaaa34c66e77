package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clip cuts text to at most limit bytes, marking the cut.
func Clip(text string, limit int) string {
	const mark = "…"
	if len(text) <= limit {
		return text
	}
	end := max(limit-len(mark), 0)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + mark
}

// Line makes text one line of at most limit bytes.
func Line(text string, limit int) string {
	return Clip(strings.Join(strings.Fields(text), " "), limit)
}

// List joins the first few items with commas, and counts the rest.
func List(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// Count writes a number with its noun: "1 item", "2 items".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Indent puts a prefix before each line.
func Indent(text, prefix string) string {
	return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix)
}

// ClipMiddle cuts text to at most limit bytes, keeping its beginning and its
// end, where a log has its verdict.
func ClipMiddle(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	start := len(text) - limit/2
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return Clip(text, limit/2) + text[start:]
}

// Printable keeps a name from driving the terminal that shows it.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
