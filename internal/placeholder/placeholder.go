// Package placeholder finds the {{ expression }} parts of a text.
package placeholder

import "strings"

// Part is literal text or, when IsExpr, the inside of one placeholder.
type Part struct {
	Text   string
	IsExpr bool
	// Offset is the byte at which Text begins in the whole.
	Offset int
}

// UnclosedError tells of a "{{" with no "}}".
type UnclosedError struct{ Offset int }

func (UnclosedError) Error() string { return `"{{" is never closed by "}}"` }

// Split cuts a text into its parts. Braces and quotes inside an expression are
// its own, so {{ "{{" }} gives two literal braces.
func Split(text string) ([]Part, error) {
	var parts []Part
	for at := 0; at < len(text); {
		open := strings.Index(text[at:], "{{")
		if open < 0 {
			return append(parts, Part{Text: text[at:], Offset: at}), nil
		}
		if open > 0 {
			parts = append(parts, Part{Text: text[at : at+open], Offset: at})
		}
		start := at + open + len("{{")
		length := expressionLength(text[start:])
		if length < 0 {
			return nil, UnclosedError{Offset: at + open}
		}
		inside := text[start : start+length]
		trimmed := strings.TrimSpace(inside)
		parts = append(parts, Part{Text: trimmed, IsExpr: true, Offset: start + strings.Index(inside, trimmed)})
		at = start + length + len("}}")
	}
	return parts, nil
}

func expressionLength(text string) int {
	var quote byte
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && quote != '`' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '{':
			depth++
		case c == '}' && depth > 0:
			depth--
		case strings.HasPrefix(text[i:], "}}"):
			return i
		}
	}
	return -1
}
