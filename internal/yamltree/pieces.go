package yamltree

import (
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

func parseTokens(tokens token.Tokens) (*ast.File, error) {
	return parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
}

// parseInPieces parses the pieces apart from the rest and puts their entries
// back. It returns nil if anything is amiss, which the whole text will explain.
func parseInPieces(tokens token.Tokens, pieces []piece) *ast.File {
	var rest token.Tokens
	cutBefore := map[*token.Token][]*ast.MappingValueNode{}
	done := 0
	for _, p := range pieces {
		if p.from < done {
			continue // it holds a piece of an inner map
		}
		parsed, err := parseTokens(tokens[p.from:p.to:p.to])
		if err != nil || len(parsed.Docs) != 1 {
			return nil
		}
		entries, isMap := parsed.Docs[0].Body.(*ast.MappingNode)
		if !isMap {
			return nil
		}
		earlier := cutBefore[tokens[p.from]]
		earlier = append(earlier, entries.Values...)
		cutBefore[tokens[p.to]] = earlier
		delete(cutBefore, tokens[p.from])
		rest, done = append(rest, tokens[done:p.from]...), p.to
	}
	whole, err := parseTokens(append(rest, tokens[done:]...))
	if err != nil {
		return nil
	}
	for _, node := range ast.FilterFile(ast.MappingType, whole) {
		mapping, _ := node.(*ast.MappingNode)
		var entries []*ast.MappingValueNode
		for _, entry := range mapping.Values {
			entries = append(append(entries, cutBefore[entry.Key.GetToken()]...), entry)
			delete(cutBefore, entry.Key.GetToken())
		}
		mapping.Values = entries
	}
	if len(cutBefore) > 0 {
		return nil
	}
	return whole
}
