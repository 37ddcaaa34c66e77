package behaviors

import (
	"fmt"
	"strings"

	"github.com/flowgate/flowgate/guards/internal/markdown"
	"github.com/flowgate/flowgate/guards/internal/source"
)

// Index finds behaviors by id or text.
func Index(l List) *source.Index {
	index := l.file.Index("behavior")
	for _, b := range l.Items {
		index.Add(b.Line, b.ID, b.Text)
	}
	return index
}

// Mark gives the edits that set the state of the behaviors at some places,
// and their test if one is given. A reason may follow the state.
func Mark(l List, places []int, as, test string) ([]source.Edit, error) {
	wanted := source.Span{Text: cellText(as)}
	state := markdown.Word(wanted)
	if l.Counts.of(strings.ToUpper(state.Text)) == nil {
		return nil, fmt.Errorf("a behavior is marked as %s, not %q", states, as)
	}
	var edits []source.Edit
	for _, at := range places {
		b := l.Items[at]
		if cells := len(b.row.Cells); cells > b.columns.count || cells <= b.columns.state ||
			test != "" && (b.columns.test < 0 || cells <= b.columns.test) {
			return nil, l.file.Errorf(b.Line, "expected a cell for each of %s", header)
		}
		edits = append(edits, b.setState(state.Text, wanted.From(state.End()).Text))
		if test != "" && test != b.Test {
			edits = append(edits, fill(b.row.Cells[b.columns.test], codeSpan(cellText(test))))
		}
	}
	return edits, nil
}

func (b Behavior) setState(state, reason string) source.Edit {
	cell := b.row.Cells[b.columns.state]
	word := markdown.Word(cell)
	if word.Text == "" {
		return fill(cell, strings.ToUpper(state)+reason)
	}
	if strings.EqualFold(word.Text, state) {
		state = word.Text
	} else {
		state = source.InCaseOf(word.Text, state)
	}
	// Why a behavior was blocked or dropped goes with that state.
	stale := b.Reason != "" && state != word.Text && (b.State == "BLOCKED" || b.State == "DROPPED")
	if reason != "" || stale {
		return fill(cell, state+reason)
	}
	return source.Edit{Old: word, New: state}
}

// fill replaces a cell's text and leaves its padding.
func fill(cell source.Span, text string) source.Edit {
	if old := cell.Trim(" \t"); old.Text != "" {
		return source.Edit{Old: old, New: text}
	}
	if len(cell.Text) == 1 {
		text += " "
	}
	return source.Edit{Old: cell.From(min(1, len(cell.Text))).To(0), New: text}
}

// cellText keeps any text inside one cell.
func cellText(text string) string {
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "|", `\|`)
	if strings.HasSuffix(text, `\`) {
		return text + " " // or it would escape the end of an unpadded cell
	}
	return text
}

func codeSpan(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}
