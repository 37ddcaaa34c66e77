package yamltree

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml/token"

	"github.com/flowgate/flowgate/internal/text"
)

// Write writes a map as YAML. With sources, each part that comes from a single
// file has a comment that names it.
func Write(root *Node, sources bool) string {
	var w writer
	w.entries(root, "", "", sources)
	return w.String()
}

// WriteCompact writes a map a key a line, each line with the indent, and any
// value on one line where that is short. An item of a list always takes one line.
func WriteCompact(root *Node, indent string) string {
	w := writer{compact: true}
	w.entries(root, indent, indent, false)
	return w.String()
}

// WriteInline writes any value on one line, so that it can also stand inside [ ] or { }.
func WriteInline(n *Node) string {
	var parts []string
	switch n.Kind {
	case Map:
		for _, entry := range n.Entries {
			parts = append(parts, WriteInline(entry.Key)+": "+WriteInline(entry.Value))
		}
		if len(parts) == 0 {
			return "{}"
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	case List:
		for _, item := range n.Items {
			parts = append(parts, WriteInline(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case String:
		if strings.ContainsAny(n.Scalar, `,[]{}:?"'`) {
			return writeQuoted(n.Scalar)
		}
		return WriteText(n.Scalar)
	}
	return n.Scalar
}

// WriteText writes a string on one line, in quotes if it needs them.
func WriteText(value string) string {
	plain := !token.IsNeedQuoted(value) && !strings.Contains(value, " #") && !strings.Contains(value+" ", ": ")
	if first := []rune(value + " ")[0]; plain && (unicode.IsLetter(first) || first == '.' && !strings.HasPrefix(value, "...")) && isPrintable(value) {
		return value
	}
	return writeQuoted(value)
}

func writeQuoted(value string) string {
	if isPrintable(value) && strings.ContainsAny(value, `"\`) {
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	}
	return strconv.Quote(value)
}

func isPrintable(value string) bool {
	return !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsPrint(r) })
}

type writer struct {
	strings.Builder
	// compact puts maps on one line too, where they fit.
	compact bool
}

// entries writes a map whose first line starts with first, and the rest with indent.
func (w *writer) entries(n *Node, first, indent string, sources bool) {
	for _, entry := range n.Entries {
		key := entry.Name()
		if key != "on" {
			key = WriteText(key)
		}
		w.value(entry.Value, first+key+":", indent, sources)
		first = indent
	}
}

// value writes what follows a key or a dash, which head ends with.
func (w *writer) value(n *Node, head, indent string, sources bool) {
	// A map that stands where its only value does is a shorthand written out.
	if len(n.Entries) == 1 && n.file != nil && n.Entries[0].Key.Pos == n.Entries[0].Value.Pos && !n.Entries[0].Value.Is(Null) {
		n = n.Entries[0].Value
	}
	comment := ""
	if sources {
		if file := n.soleFile(); file != "" {
			comment, sources = "  # "+text.Line(file, 4096), false
		}
	}
	indent += "  "
	if line, fits := w.oneLine(n, head); fits && !sources {
		w.WriteString(head + " " + line + comment + "\n")
		return
	}
	switch {
	case n.Kind == String:
		header := " |-"
		if strings.HasSuffix(n.Scalar, "\n") {
			header = " |"
		}
		w.WriteString(head + header + comment + "\n")
		for line := range strings.SplitSeq(strings.TrimSuffix(n.Scalar, "\n"), "\n") {
			w.WriteString(strings.TrimRight(indent+line, " ") + "\n")
		}
	case n.Kind == Map && strings.HasSuffix(head, "-"):
		w.entries(n, head+" ", indent, sources || comment != "")
	case n.Kind == Map:
		w.WriteString(head + comment + "\n")
		w.entries(n, indent, indent, sources)
	default:
		w.WriteString(head + comment + "\n")
		for _, item := range n.Items {
			if w.compact {
				w.WriteString(indent + "- " + WriteInline(item) + "\n")
			} else {
				w.value(item, indent+"-", indent, sources)
			}
		}
	}
}

// oneLine writes a value on the line that head begins, and says whether it belongs there.
func (w *writer) oneLine(n *Node, head string) (line string, fits bool) {
	const widestList, widestLine = 80, 100
	switch {
	case w.compact:
		line = WriteInline(n)
		divisible := len(n.Items)+len(n.Entries) > 0 || suitsBlock(n.Scalar)
		return line, len(head)+len(line) < widestLine || !divisible
	case n.Kind == String:
		return WriteText(n.Scalar), !suitsBlock(n.Scalar)
	case len(n.Entries) > 0 || slices.ContainsFunc(n.Items, func(item *Node) bool { return !item.IsScalar() || suitsBlock(item.Scalar) }):
		return "", false
	}
	line = WriteInline(n)
	return line, n.Kind != List || len(line) <= widestList
}

// suitsBlock reports whether a text of several lines reads back from a plain | block.
func suitsBlock(value string) bool {
	body := strings.TrimSuffix(value, "\n")
	return strings.Contains(value, "\n") && body != "" && body == strings.TrimSpace(body) &&
		!strings.Contains(body, " \n") && isPrintable(strings.ReplaceAll(body, "\n", ""))
}

// soleFile is the file that all of a node comes from, or "".
func (n *Node) soleFile() string {
	parts := n.Items
	for _, entry := range n.Entries {
		parts = append(parts, entry.Value)
	}
	if len(parts) == 0 {
		return n.Pos.File
	}
	file := parts[0].soleFile()
	for _, part := range parts[1:] {
		if part.soleFile() != file {
			return ""
		}
	}
	return file
}
