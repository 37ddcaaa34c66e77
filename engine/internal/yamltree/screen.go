package yamltree

import (
	"github.com/goccy/go-yaml/token"

	"github.com/flowgate/flowgate/internal/text"
	"github.com/flowgate/flowgate/internal/yamlshape"
)

var limits = yamlshape.Limits{Depth: maxDepth, Keys: maxKeys, Empty: maxEmpty}

// screen finds what must not reach the parser: a tag, which swallows what
// follows it, and a shape past the limits. It also says where to cut long maps.
func screen(tokens token.Tokens) ([]yamlshape.Piece, *syntaxError) {
	pieces, excess := limits.Measure(tokens)
	if excess != nil {
		return nil, &syntaxError{token: excess.Token, message: excess.Message, final: true}
	}
	for _, t := range tokens {
		if t.Type == token.TagType {
			return nil, &syntaxError{token: t, message: tagMessage(text.Line(t.Value, 40)), hint: "remove the tag, or put the value in quotes"}
		}
	}
	return pieces, nil
}
