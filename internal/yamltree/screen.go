package yamltree

import (
	"github.com/goccy/go-yaml/token"
)

// dialect is what a kind of file may hold. Its limits are far above any real file.
type dialect struct {
	// depth bounds the levels of nesting, keys those in one map, and empty the
	// values that are left out.
	depth, keys, empty int
	// aliased bounds the values that aliases expand to. A long text counts as
	// one more for each valueBytes of it.
	aliased, valueBytes int
	// foreign is set for the files of other tools, which may have tags and null as a key.
	foreign bool
}

// ownFiles are flows, configs and scenarios.
func ownFiles() dialect {
	return dialect{depth: 64, keys: 10_000, empty: 1000, aliased: 100_000, valueBytes: 100}
}

func foreignFiles() dialect {
	return dialect{depth: 100, keys: 5000, empty: 5000, aliased: 1_000_000, valueBytes: 16, foreign: true}
}

// screen finds what must not reach the parser: a tag that would swallow what
// follows it, and a shape past the limits. It also says where to cut long maps.
func (d dialect) screen(tokens token.Tokens) ([]piece, *syntaxError) {
	s := shape{dialect: d}
	var badTag *token.Token
	for i, t := range tokens {
		s.index = i
		if message := s.add(t); message != "" {
			return nil, &syntaxError{token: t, message: message, final: true}
		}
		if badTag == nil && t.Type == token.TagType && (!d.foreign || !s.tagHasValue(t)) {
			badTag = t
		}
	}
	if badTag != nil {
		return nil, &syntaxError{token: badTag, message: tagMessage(badTag.Value), hint: "remove the tag, or put the value in quotes"}
	}
	return s.pieces, nil
}

// tagHasValue reports whether what follows a tag belongs to it.
func (s *shape) tagHasValue(tag *token.Token) bool {
	next := valueAfter(tag)
	switch {
	case next == nil || next.Type == token.CollectEntryType || next.Type == token.SequenceEndType || next.Type == token.MappingEndType:
		return false
	case len(s.brackets) > 0 || len(s.blocks) == 0 || next.Position.Line == tag.Position.Line:
		return true
	}
	// A key's list may stand in the key's own column.
	inner := s.blocks[len(s.blocks)-1]
	return next.Position.Column > inner.column || next.Position.Column == inner.column && next.Type == token.SequenceEntryType && !inner.inItem
}

// valueAfter is the next token, past comments and an anchor on the same line, or nil.
func valueAfter(t *token.Token) *token.Token {
	next := t.Next
	if next != nil && next.Type == token.AnchorType && next.Position.Line == t.Position.Line && next.Next != nil {
		next = next.Next.Next
	}
	for next != nil && next.Type == token.CommentType {
		next = next.Next
	}
	return next
}

// fillEmptyItems puts a null into each list item that has no value and is
// followed by a key in the dash's column. The parser would take that key for the item.
func fillEmptyItems(tokens token.Tokens) token.Tokens {
	filled := make(token.Tokens, 0, len(tokens))
	var dash, key *token.Token
	for _, t := range tokens {
		if t == key {
			filled = append(filled, &token.Token{Type: token.ImplicitNullType, Value: "null", Position: &token.Position{Line: dash.Position.Line, Column: dash.Position.Column + 1}})
		}
		if t.Type == token.SequenceEntryType {
			if next := valueAfter(t); next != nil && next.Position.Column == t.Position.Column && beginsKey(next) {
				dash, key = t, next
			}
		}
		filled = append(filled, t)
	}
	return filled
}

func beginsKey(t *token.Token) bool {
	return t.NextType() == token.MappingValueType || t.Type == token.AnchorType || t.Type == token.AliasType || t.Type == token.MappingKeyType
}
