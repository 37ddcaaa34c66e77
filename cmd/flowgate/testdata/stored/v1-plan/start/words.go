// Package words finds the most frequent words of a text.
package words

import "strings"

// Split cuts a text into lower-case words.
func Split(text string) []string { return strings.Fields(strings.ToLower(text)) }
