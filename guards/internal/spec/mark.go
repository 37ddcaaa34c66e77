package spec

import (
	"slices"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

// MarkStatus replaces the word that Read gives as Status. It returns nil for a
// file that has none.
func MarkStatus(file source.File, as string) []source.Edit {
	lines := markdown.Scan(file.Text)
	at := slices.IndexFunc(lines, func(line markdown.Line) bool {
		name, _, _ := line.Field()
		return name == "status"
	})
	if at < 0 {
		return nil
	}
	_, value, _ := lines[at].Field()
	word := markdown.Word(value)
	if word.Text == "" {
		return nil
	}
	return []source.Edit{{Old: word, New: source.InCaseOf(word.Text, as)}}
}
