package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// endComments blanks each backslash that ends a comment. The parser takes it to
// join the next line to the command, but a shell runs that line by itself.
func endComments(line string) string {
	if !strings.Contains(line, "#") || !strings.Contains(line, "\\\n") && !strings.Contains(line, "\\\r\n") {
		return line
	}
	source := []byte(line)
	// A line that was joined may have hidden more, such as the start of a here-document.
	const mostPasses = 8
	for pass, found := 0, true; found && pass < mostPasses; pass++ {
		found = false
		file, err := parseFrom(string(source), syntax.KeepComments(true))
		if err != nil {
			break
		}
		syntax.Walk(file, func(node syntax.Node) bool {
			if comment, ok := node.(*syntax.Comment); ok && strings.HasSuffix(comment.Text, "\\\n") {
				start := int(comment.Hash.Offset())
				first, _, _ := strings.Cut(line[start:], "\n")
				if at := strings.LastIndexByte(first, '\\'); at >= 0 {
					source[start+at], found = '.', true
				}
			}
			return true
		})
	}
	return string(source)
}
