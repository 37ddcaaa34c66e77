package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"
)

// Each line of a generated document ends in a word of its own, so both
// parsers can be asked how deep in lists that word is, and whether it shows.

func scanned(document string) (words []string) {
	for _, line := range Scan(document) {
		if at := strings.IndexByte(line.Text, 'w'); at >= 0 && line.Prose() {
			words = append(words, fmt.Sprint(line.Text[at:], " depth ", line.Depth, " item ", line.Item))
		}
	}
	return words
}

func parsed(document string) (words []string) {
	root := goldmark.DefaultParser().Parse(text.NewReader([]byte(document)))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node.(type) {
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
		default:
			return ast.WalkContinue, nil
		}
		depth := 0
		for above := node.Parent(); above != nil; above = above.Parent() {
			if above.Kind() == ast.KindListItem {
				depth++
			}
		}
		for i := 0; entering && i < node.Lines().Len(); i++ {
			segment := node.Lines().At(i)
			line := strings.TrimSpace(document[segment.Start:segment.Stop])
			if at := strings.IndexByte(line, 'w'); at >= 0 {
				item := i == 0 && node.Parent().Kind() == ast.KindListItem && node.PreviousSibling() == nil
				words = append(words, fmt.Sprint(line[at:], " depth ", depth, " item ", item))
			}
		}
		return ast.WalkContinue, nil
	})
	return words
}

// hasUnclosed finds where Scan departs from CommonMark on purpose.
func hasUnclosed(document string) bool {
	s := scanner{lines: split(document)}
	s.run()
	return s.revealed > 0
}

func agreesWithGoldmark(t *rapid.T) {
	// No tabs: in nested items goldmark does not count tab stops from the line's start.
	prefix := rapid.SampledFrom([]string{"- ", "* ", "1. ", "2) ", "-   ", "> ", ">", " ", "  ", "   ", "    "})
	var document strings.Builder
	for i := range rapid.IntRange(1, 10).Draw(t, "blocks") {
		lead := strings.Join(rapid.SliceOfN(prefix, 0, 3).Draw(t, "prefixes"), "")
		under := strings.Map(func(r rune) rune {
			if r == '>' {
				return r
			}
			return ' '
		}, lead)
		block := rapid.SampledFrom([]string{
			"W", "W", "[ ] W", "# W", "#W", "***", "W\n===", "W\n", "W\n- W", "```\n- W\n```", "~~~~\n~~~\nW\n~~~~", "``` `W", "<!--\nW\n-->", "<!-- W -->",
		}).Draw(t, "block")
		fmt.Fprintln(&document, lead+strings.NewReplacer("W", fmt.Sprint("w", i), "\n", "\n"+under).Replace(block))
	}
	if hasUnclosed(document.String()) {
		return
	}
	if got, want := scanned(document.String()), parsed(document.String()); !slices.Equal(got, want) {
		t.Fatalf("%s\n     got %q\ngoldmark %q", document.String(), got, want)
	}
}

func TestScanAgreesWithGoldmark(t *testing.T) { rapid.Check(t, agreesWithGoldmark) }

func FuzzScan(f *testing.F) {
	f.Add("---\na: 1\n---\n> 1.\t- [ ] a\r\n\t```\n<!--\n# b #\n")
	f.Fuzz(func(t *testing.T, document string) {
		for _, line := range Scan(document) {
			if line.Text != "" && plainSpaces(document[line.At:line.End()]) != line.Text {
				t.Fatalf("line %d is not at its offset", line.Number)
			}
		}
	})
}

// BenchmarkScan is for holding the cost linear, on usual and on awkward lines.
func BenchmarkScan(b *testing.B) {
	for name, line := range map[string]string{"items": "- [ ] an item\n", "fences": "```a\n", "nesting": "- > "} {
		for _, count := range []int{1_000, 10_000} {
			document := strings.Repeat(line, count)
			b.Run(fmt.Sprint(name, count), func(b *testing.B) {
				for b.Loop() {
					Scan(document)
				}
			})
		}
	}
}
