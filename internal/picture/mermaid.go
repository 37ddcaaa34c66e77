package picture

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/engine/flow"
)

// Mermaid draws a program's flow as a Mermaid flowchart.
func Mermaid(program *flow.Program, options Options) string {
	p := newPicture(program, options)
	var out strings.Builder
	out.WriteString("flowchart TD\n")
	mermaidGroup(&out, p.root, "  ")
	for _, e := range p.edges {
		arrow := "-->"
		if e.human {
			arrow = "-.->"
		}
		if len(e.lines) > 0 {
			arrow += "|" + mermaidText(e.lines) + "|"
		}
		fmt.Fprintf(&out, "  %s %s %s\n", e.from.id, arrow, e.to.id)
	}
	for i, e := range p.edges {
		if e.taken {
			fmt.Fprintf(&out, "  linkStyle %d stroke:%s,stroke-width:4px\n", i, takenColour)
		} else if e.human {
			fmt.Fprintf(&out, "  linkStyle %d stroke:%s,stroke-width:2px\n", i, humanColour)
		}
	}
	return out.String()
}

func mermaidGroup(out *strings.Builder, g *group, indent string) {
	for _, n := range g.nodes {
		form := [...]string{plainState: "(%s)", flowState: "[[%s]]", finalState: "([%s])", entryPoint: "((%s))", anyState: "{{%s}}"}[n.shape]
		fmt.Fprintf(out, "%s%s"+form+"\n", indent, n.id, mermaidText(n.label()))
		if fill := n.fill(); fill != "" {
			fmt.Fprintf(out, "%sstyle %s fill:%s,color:%s\n", indent, n.id, fill, inkColour)
		}
	}
	for _, inner := range g.groups {
		fmt.Fprintf(out, "%ssubgraph %s [%s]\n", indent, inner.id, mermaidText([]string{inner.flow.Name}))
		mermaidGroup(out, inner, indent+"  ")
		fmt.Fprintf(out, "%send\n%[1]sstyle %s fill:none\n", indent, inner.id)
	}
}

// mermaidText quotes a label. Mermaid reads HTML, Markdown, icons, formulas and
// its own directives inside quotes, so each character that could begin one is
// written as a code.
func mermaidText(lines []string) string {
	if len(lines) == 0 {
		return `" "`
	}
	escaped := make([]string, len(lines))
	for i, line := range lines {
		var out strings.Builder
		runes := []rune(" " + line + " ")
		for at := 1; at < len(runes)-1; at++ {
			before, r, after := runes[at-1], runes[at], runes[at+1]
			plain := isAlphanumeric(r) || unicode.IsLetter(r) && r != 'ﬂ' || strings.ContainsRune(" (),'/?!←…", r) ||
				r == '_' && isAlphanumeric(before) && isAlphanumeric(after) ||
				r == ':' && after == ' ' ||
				r == '.' && !unicode.IsDigit(before) && !strings.HasSuffix(out.String(), "www") ||
				at > 1 && strings.ContainsRune("=+-", r)
			if plain {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
		escaped[i] = out.String()
	}
	return `"` + strings.Join(escaped, "<br>") + `"`
}
