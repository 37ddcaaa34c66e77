package yamledit

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/yamltree"
)

// lines is a file that is read by its indentation alone.
type lines struct {
	text   []string
	ending string
}

// block is the lines below a key, which is on the line before from.
type block struct {
	from, to int
	// indent is that of its lines or, if it has none, what they would have.
	indent string
}

func split(source string) *lines {
	file := &lines{ending: "\n"}
	if strings.Contains(source, "\r\n") {
		file.ending = "\r\n"
	}
	for line := range strings.Lines(source) {
		file.text = append(file.text, strings.TrimRight(line, "\r\n"))
	}
	return file
}

func (l *lines) String() string { return strings.Join(append(slices.Clip(l.text), ""), l.ending) }

// parts cuts a line into its indentation, its content and its comment.
func parts(line string) (indent, content, comment string) {
	content = strings.TrimLeft(line, " ")
	indent = line[:len(line)-len(content)]
	if at := strings.Index(" "+content, " #"); at >= 0 {
		content = content[:at]
	}
	content = strings.TrimRight(content, " \t")
	return indent, content, line[len(indent)+len(content):]
}

func isItem(content string) bool { return content == "-" || strings.HasPrefix(content, "- ") }

// find follows a path as far as the file has it.
func (l *lines) find(path []string) (found block, missing []string) {
	found = block{to: len(l.text)}
	for depth, key := range path {
		at := slices.IndexFunc(l.text[found.from:found.to], func(line string) bool { return strings.HasPrefix(line, found.indent+key+":") })
		if at < 0 {
			return found, path[depth:]
		}
		found = l.below(found.from + at)
	}
	return found, nil
}

func (l *lines) below(key int) block {
	outer, _, _ := parts(l.text[key])
	found := block{from: key + 1, to: key + 1, indent: outer + "  "}
	for at := key + 1; at < len(l.text); at++ {
		indent, content, _ := parts(l.text[at])
		switch {
		case content == "":
			continue
		case len(indent) < len(outer) || indent == outer && !isItem(content):
			return found
		case found.to == found.from:
			found.indent = indent
		}
		found.to = at + 1
	}
	return found
}

func (l *lines) lineOf(path []string) int {
	found, _ := l.find(path)
	return max(found.from, 1)
}

// inline gives the value on a block's own key line, and a way to replace it.
func (l *lines) inline(b block) (value string, set func(string)) {
	if b.from == 0 {
		return "", func(string) {}
	}
	indent, content, comment := parts(l.text[b.from-1])
	key, value, _ := strings.Cut(content, ":")
	return strings.TrimSpace(value), func(value string) {
		l.text[b.from-1] = indent + strings.TrimSpace(key+": "+value) + comment
	}
}

func (l *lines) append(item string, path []string) {
	found, missing := l.find(path)
	switch value, set := l.inline(found); {
	case value == "[]" || value == "{}" || value == "null" || value == "~":
		set("")
	case strings.HasSuffix(value, "]"):
		set(strings.TrimRight(value[:len(value)-1], " ,") + ", " + item + "]")
		return
	}
	var added []string
	for _, key := range missing {
		added = append(added, found.indent+key+":")
		found.indent += "  "
	}
	l.text = slices.Insert(l.text, found.to, append(added, found.indent+"- "+item)...)
}

// drop takes the list's items as they were parsed, since the lines do not tell what they mean.
func (l *lines) drop(items []any, match func(any) bool, path []string) {
	found, missing := l.find(path)
	if len(missing) > 0 {
		return
	}
	value, set := l.inline(found)
	if value != "" {
		set(yamltree.WriteInline(yamltree.From(slices.DeleteFunc(slices.Clone(items), match))))
		return
	}
	// From the end, so that the lines above keep their places.
	index, end, left := len(items)-1, -1, len(items)
	for at := found.to - 1; at >= found.from && index >= 0; at-- {
		indent, content, _ := parts(l.text[at])
		if end < 0 && content != "" {
			end = at + 1
		}
		if indent != found.indent || !isItem(content) {
			continue
		}
		if match(items[index]) {
			l.text, left = slices.Delete(l.text, at, end), left-1
		}
		index, end = index-1, -1
	}
	if left == 0 {
		set("[]")
	}
}
