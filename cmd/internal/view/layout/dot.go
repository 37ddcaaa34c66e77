package layout

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/internal/picture"
)

func nodeName(index int) string  { return fmt.Sprint("n", index) }
func labelName(index int) string { return fmt.Sprint("l", index) }

// dot makes each label a node in the middle of its edge. So it is plain which
// edge it belongs to, and no other runs through it. The fonts take the room of those
// in page/chart.css: Graphviz has no widths for bold letters.
func dot(outline picture.Outline, direction string) string {
	var out strings.Builder
	fmt.Fprintf(&out, `digraph { graph [rankdir=%s, nodesep=0.2, ranksep=0.26, mclimit=4]; edge [arrowsize=0.8];
node [fontname="Helvetica", fontsize=15.2, shape=box, margin="0.17,0.08", height=0.5, width=1.2];
`, direction)
	for i, n := range outline.Nodes {
		if n.Kind == "entry" {
			fmt.Fprintf(&out, "%s [shape=point, width=0.15, height=0.15];\n", nodeName(i))
		} else {
			fmt.Fprintf(&out, "%s [label=\"%s\"];\n", nodeName(i), standIn(n.Lines))
		}
	}
	out.WriteString(`node [fontname="Helvetica", fontsize=12, margin="0.08,0.04", height=0, width=0];` + "\n")
	for i, e := range outline.Edges {
		from, to, label := nodeName(e.From), nodeName(e.To), labelName(i)
		half := func(upper, lower, attributes string) {
			fmt.Fprintf(&out, "%s -> %s [id=%d, %s];\n", upper, lower, i, attributes)
		}
		if len(e.Lines) == 0 {
			half(from, to, "weight=4")
			continue
		}
		fmt.Fprintf(&out, "%s [label=\"%s\"];\n", label, standIn(e.Lines))
		switch {
		case e.From == e.To:
			half(from, label, "dir=none")
			half(from, label, "dir=back")
		case rank(outline, e.To) < rank(outline, e.From):
			half(to, label, "dir=back")
			half(label, from, "dir=none")
		case e.To == e.From+1:
			half(from, label, "dir=none, weight=3")
			half(label, to, "weight=3")
		default:
			half(from, label, "dir=none")
			half(label, to, "weight=1")
		}
	}
	return out.String() + "}"
}

// rank puts the states in the order in which they are written, but for the first and the final ones.
func rank(outline picture.Outline, node int) int {
	switch kind := outline.Nodes[node].Kind; {
	case kind == "entry" || kind == "any":
		return -2
	case node == outline.Edges[0].To:
		return -1
	case kind == "final":
		return len(outline.Nodes)
	}
	return node
}

// standIn is plain ASCII that takes as much room as some lines. Graphviz has the
// widths of no other letters, and reads a few signs as codes.
func standIn(lines []string) string {
	measured := make([]string, len(lines))
	for i, line := range lines {
		measured[i] = strings.Map(func(r rune) rune {
			switch {
			case r >= '\u2000' || r > unicode.MaxASCII && unicode.IsUpper(r):
				return '@'
			case r > unicode.MaxASCII || unicode.IsControl(r) || strings.ContainsRune(`"\&`, r):
				return 'E'
			}
			return r
		}, line)
	}
	return strings.Join(measured, `\n`)
}
