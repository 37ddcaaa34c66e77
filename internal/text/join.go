package text

import (
	"slices"
	"strings"
)

// Lines joins the parts that are not empty, each on a new line.
func Lines(parts ...string) string { return join(parts, "\n") }

// Paragraphs is Lines with an empty line between the parts.
func Paragraphs(parts ...string) string { return join(parts, "\n\n") }

func join(parts []string, between string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), between)
}
