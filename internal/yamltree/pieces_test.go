package yamltree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goccy/go-yaml/lexer"
)

func longMap(indent string, values ...string) string {
	var source strings.Builder
	for i := range 5 * pieceKeys {
		fmt.Fprintf(&source, "%sk%d:%s\n", indent, i, strings.ReplaceAll(values[i%len(values)], "\n", "\n"+indent))
	}
	return source.String()
}

func TestPiecesReadAsTheWhole(t *testing.T) {
	values := []string{" a", "", " |\n  b: 1\n  c", "\n- d\n- e: 1\n  f: 2", " { g: 1,\n  h: 2 }", " &i\n  j: 1", " *i # k\n# l", " 'm\n  n'", "\n  o:"}
	for name, source := range map[string]string{
		"at the top":        longMap("", values...),
		"under a key":       "a:\n" + longMap("  ", values...) + "b: 1\n",
		"in a list":         "- a: 1\n" + longMap("  ", values...) + "- b: 1\n" + longMap("  ", values...),
		"inside a long map": longMap("", " a") + "b:\n" + longMap("  ", values...) + longMap("", " c"),
	} {
		tokens := lexer.Tokenize(source)
		pieces, failure := ownFiles().screen(tokens)
		whole, err := parseTokens(lexer.Tokenize(source))
		if failure != nil || err != nil || len(pieces) == 0 {
			t.Fatalf("%s: %d pieces, %v, %v", name, len(pieces), failure, err)
		}
		if got := parseInPieces(tokens, pieces); got == nil || got.String() != whole.String() {
			t.Errorf("%s reads as:\n%v", name, got)
		}
	}
}

func TestAnErrorInAPieceKeepsItsPlace(t *testing.T) {
	_, failure := ownFiles().parse(strings.Replace(longMap("", " a"), "k100: a", "k100: a: b", 1))
	if failure == nil || failure.token.Position.Line != 101 {
		t.Errorf("got %+v", failure)
	}
}
