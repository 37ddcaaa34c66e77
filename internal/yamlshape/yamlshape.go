// Package yamlshape measures YAML before it is parsed. The parser's time grows
// with the square of the depth, of the keys in one map and of the values that
// are left out.
package yamlshape

import (
	"fmt"

	"github.com/goccy/go-yaml/token"
)

// Limits bound the levels of nesting, the keys in one map, and the values left empty.
type Limits struct{ Depth, Keys, Empty int }

// PieceKeys is how many entries of a long map are best parsed at a time.
const PieceKeys = 64

// Piece is a run of whole entries in the middle of a map: the tokens from one
// key up to a later one.
type Piece struct{ From, To int }

// Excess is the first place at which a document passes a limit.
type Excess struct {
	Token   *token.Token
	Message string
}

// Measure says where to cut long maps, or which limit is passed.
func (l Limits) Measure(tokens token.Tokens) ([]Piece, *Excess) {
	s := shape{Limits: l}
	for i, t := range tokens {
		s.index = i
		if message := s.add(t); message != "" {
			return nil, &Excess{t, message}
		}
	}
	return s.pieces, nil
}

// TooDeep is the message for the limit on nesting.
func (l Limits) TooDeep() string {
	return fmt.Sprintf("values are nested deeper than the limit of %d levels", l.Depth)
}

// shape measures a document token by token.
type shape struct {
	Limits
	// blocks are the open maps and lists that are marked by indentation, and
	// brackets the open [ and {.
	blocks   []block
	brackets []bracket
	empty    int
	// index is that of the token at hand.
	index  int
	pieces []Piece
}

type block struct {
	column, keys int
	// cut is the token at which the next piece begins, and cutKeys the count there.
	cut, cutKeys int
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
	case keys > s.Keys:
		return fmt.Sprintf("a map has more than the limit of %d keys", s.Keys)
	case len(s.brackets)+len(s.blocks) > s.Depth:
		return s.TooDeep()
	case s.empty > s.Empty:
		return fmt.Sprintf("more than the limit of %d values are left empty", s.Empty)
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
		s.empty++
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
		s.empty++
	}
	innermost := &s.blocks[len(s.blocks)-1]
	if t.Type != token.SequenceEntryType {
		innermost.keys++
	}
	startsLine := t.Type == token.MappingValueType && t.Prev != nil && t.Prev.Prev != nil && t.Prev.Prev.Position.Line < t.Position.Line
	if startsLine && innermost.keys-innermost.cutKeys >= PieceKeys {
		if innermost.cut > 0 {
			s.pieces = append(s.pieces, Piece{innermost.cut, s.index - 1})
		}
		innermost.cut, innermost.cutKeys = s.index-1, innermost.keys
	}
	return innermost.keys
}
