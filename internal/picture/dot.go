package picture

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/engine/flow"
)

// DOT draws a program's flow for Graphviz.
func DOT(program *flow.Program, options Options) string {
	p := newPicture(program, options)
	var out strings.Builder
	fmt.Fprintf(&out, "digraph %s {\n", dotText(program.Root))
	out.WriteString(`  graph [fontname="Helvetica", nodesep=0.5, newrank=true];
  node [fontname="Helvetica", shape=box, style="rounded,filled", fillcolor="#f6f8fa"];
  edge [fontname="Helvetica", fontsize=10];
`)
	dotGroup(&out, p.root, "  ")
	for _, e := range p.edges {
		attributes := []string{"label=" + dotText(padded(e.lines)...)}
		if e.human {
			attributes = append(attributes, fmt.Sprintf("style=dashed, fontcolor=%q", humanColour))
		}
		if e.taken {
			attributes = append(attributes, fmt.Sprintf("color=%q, penwidth=3", takenColour))
		} else if e.human {
			attributes = append(attributes, fmt.Sprintf("color=%q", humanColour))
		}
		fmt.Fprintf(&out, "  %s -> %s [%s];\n", e.from.id, e.to.id, strings.Join(attributes, ", "))
	}
	out.WriteString("}\n")
	return out.String()
}

// padded keeps a label clear of its edge.
func padded(lines []string) []string {
	wider := make([]string, len(lines))
	for i, line := range lines {
		wider[i] = "  " + line + "  "
	}
	return wider
}

func dotGroup(out *strings.Builder, g *group, indent string) {
	for _, n := range g.nodes {
		attributes := "label=" + dotText(n.label()...) + [...]string{
			flowState:  ", shape=component, style=filled",
			finalState: ", peripheries=2",
			entryPoint: ", shape=point, width=0.15, fillcolor=black",
			anyState:   `, style="rounded,dotted"`,
		}[n.shape]
		if fill := n.fill(); fill != "" {
			attributes += fmt.Sprintf(", fillcolor=%q", fill)
		}
		fmt.Fprintf(out, "%s%s [%s];\n", indent, n.id, attributes)
	}
	for _, inner := range g.groups {
		fmt.Fprintf(out, "%ssubgraph cluster_%s {\n%[1]s  label=%[3]s; labeljust=l; style=rounded; color=gray;\n", indent, inner.id, dotText(inner.flow.Name))
		dotGroup(out, inner, indent+"  ")
		fmt.Fprintf(out, "%s}\n", indent)
	}
}

// dotText quotes a label, in which Graphviz would read \N and &lt; as codes.
func dotText(lines ...string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = escape.Replace(strings.Map(func(r rune) rune {
			// XML, and so SVG, cannot hold these.
			if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
				return ' '
			}
			return r
		}, line))
	}
	return `"` + strings.Join(escaped, `\n`) + `"`
}
