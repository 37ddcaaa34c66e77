package yamltree

import (
	"fmt"

	"github.com/goccy/go-yaml/token"
)

// pieceKeys is how many entries of a long map are best parsed at a time.
const pieceKeys = 64

// piece is a run of whole entries in the middle of a map: the tokens from one
// key up to a later one.
type piece struct{ from, to int }

func (d dialect) tooDeep() string {
	return fmt.Sprintf("values are nested deeper than the limit of %d levels", d.depth)
}

// shape measures a document token by token, before it is parsed. The parser's
// time grows with the square of the depth, of the keys in one map and of the
// values that are left out.
type shape struct {
	dialect
	// blocks are the open maps and lists that are marked by indentation, and
	// brackets the open [ and {.
	blocks    []block
	brackets  []bracket
	leftEmpty int
	// index is that of the token at hand.
	index  int
	pieces []piece
}

type block struct {
	column, keys int
	// cut is the token at which the next piece begins, and cutKeys the count there.
	cut, cutKeys int
	// inItem is set when the latest entry is a list's item rather than a key.
	inItem bool
}

type bracket struct {
	isMap  bool
	commas int
}

// add returns the limit that a token passes, or "".
func (s *shape) add(t *token.Token) string {
	keys := 0
	switch t.Type {
	case token.SequenceStartType, token.MappingStartType:
		s.brackets = append(s.brackets, bracket{isMap: t.Type == token.MappingStartType})
	case token.SequenceEndType, token.MappingEndType:
		s.brackets = s.brackets[:max(len(s.brackets)-1, 0)]
	case token.CollectEntryType:
		keys = s.addComma(t)
	case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType:
		if len(s.brackets) == 0 {
			keys = s.addEntry(t)
		}
	}
	switch {
	case keys > s.keys:
		return fmt.Sprintf("a map has more than the limit of %d keys", s.keys)
	case len(s.brackets)+len(s.blocks) > s.depth:
		return s.tooDeep()
	case s.leftEmpty > s.empty:
		return fmt.Sprintf("more than the limit of %d values are left empty", s.empty)
	}
	return ""
}

// addComma counts the keys of the { } that a comma stands in.
func (s *shape) addComma(t *token.Token) int {
	if len(s.brackets) == 0 || !s.brackets[len(s.brackets)-1].isMap {
		return 0
	}
	// Between two commas, a key with its value takes at least three tokens.
	if t.PreviousType() == token.MappingValueType || t.Prev.PreviousType() == token.CollectEntryType {
		s.leftEmpty++
	}
	innermost := &s.brackets[len(s.brackets)-1]
	innermost.commas++
	return innermost.commas
}

// addEntry takes a dash, or the mark of a key, and counts the keys of its map.
func (s *shape) addEntry(t *token.Token) int {
	column := t.Position.Column
	if t.Type == token.MappingValueType && t.Prev != nil {
		column = t.Prev.Position.Column
	}
	for len(s.blocks) > 0 && s.blocks[len(s.blocks)-1].column > column {
		s.blocks = s.blocks[:len(s.blocks)-1]
	}
	if len(s.blocks) == 0 || s.blocks[len(s.blocks)-1].column < column {
		s.blocks = append(s.blocks, block{column: column})
	}
	next := t.Next
	for next != nil && next.Type == token.CommentType {
		next = next.Next
	}
	// A key's list may stand in the key's own column.
	if next != nil && next.Position.Line > t.Position.Line && next.Position.Column <= column &&
		(next.Type != token.SequenceEntryType || t.Type == token.SequenceEntryType) {
		s.leftEmpty++
	}
	innermost := &s.blocks[len(s.blocks)-1]
	if innermost.inItem = t.Type == token.SequenceEntryType; !innermost.inItem {
		innermost.keys++
	}
	startsLine := t.Type == token.MappingValueType && t.Prev != nil && t.Prev.Prev != nil && t.Prev.Prev.Position.Line < t.Position.Line
	if startsLine && innermost.keys-innermost.cutKeys >= pieceKeys {
		if innermost.cut > 0 {
			s.pieces = append(s.pieces, piece{innermost.cut, s.index - 1})
		}
		innermost.cut, innermost.cutKeys = s.index-1, innermost.keys
	}
	return innermost.keys
}
