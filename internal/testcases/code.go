package testcases

import (
	"slices"
	"strings"
)

// code is a run of lexemes. Its methods take any index, so that the readers of
// the languages need no checks of their own.
type code []lexeme

func (c code) at(i int) string {
	if i < 0 || i >= len(c) {
		return ""
	}
	return c[i].text
}

func (c code) from(i int) code { return c[min(max(i, 0), len(c)):] }

// after gives the index that follows the lexeme at i, and all that it encloses.
func (c code) after(i int) int {
	if i < 0 || i >= len(c) {
		return len(c)
	}
	return min(i+c[i].span+1, len(c))
}

// inside gives what the bracket at i encloses.
func (c code) inside(i int) code {
	if i < 0 || i >= len(c) || c[i].span == 0 {
		return nil
	}
	return c[i+1 : min(i+c[i].span, len(c))]
}

// find gives the index of the first word of a list outside all brackets, or the length.
func (c code) find(list string) int {
	i := 0
	for i < len(c) && !among(c[i].text, list) {
		i = c.after(i)
	}
	return i
}

func (c code) has(list string) bool { return c.find(list) < len(c) }

// without drops the words of a list from the start.
func (c code) without(list string) code {
	for among(c.at(0), list) {
		c = c[1:]
	}
	return c
}

// items splits at the commas outside all brackets.
func (c code) items() []code {
	var items []code
	for len(c) > 0 {
		end := c.find(",")
		items, c = append(items, c[:end]), c.from(end+1)
	}
	return items
}

func (c code) joined() string {
	var all strings.Builder
	for _, l := range c {
		all.WriteString(l.text)
	}
	return all.String()
}

// statement is a declaration or a call, with the decorators, annotations or
// attributes that stand before it.
type statement struct {
	all, rest  code
	attributes []code
}

// attribute reports whether the name of an attribute begins with a word of the list.
func (s statement) attribute(list string) bool {
	return slices.ContainsFunc(s.attributes, func(a code) bool { return begins(attributeName(a), list) })
}

// attributeName gives the last word of a path such as pytest.mark.skip or tokio::test.
func attributeName(a code) string { return a.at(a.find("( =") - 1) }

func (r reader) statements(c code) []statement {
	var all []statement
	for c = c.without(";"); len(c) > 0; c = c.without(";") {
		var s statement
		start := 0
		for {
			attribute, size := r.attribute(c[start:])
			if size == 0 {
				break
			}
			s.attributes, start = append(s.attributes, attribute), start+size
		}
		end := c.after(start)
		for end < len(c) && !r.endsBefore(c, end) {
			end = c.after(end)
		}
		s.all, s.rest, c = c[:end], c[start:end], c[end:]
		all = append(all, s)
	}
	return all
}

// attribute reads the one that c begins with. The size is 0 if there is none.
func (r reader) attribute(c code) (attribute code, size int) {
	switch {
	case r.extension == ".rs" && c.at(0) == "#" && c.at(1) == "[":
		return c.inside(1), c.after(1)
	case r.extension == ".cs" && c.at(0) == "[":
		return c.inside(0), c.after(0)
	case strings.HasPrefix(c.at(0), "//go:embed"):
		return c[:1], 1
	case r.extension != ".rb" && c.at(0) == "@" && len(c) > 1:
		for size = 2; among(c.at(size), ". ("); size = c.after(size) {
			if c.at(size) == "." {
				size++
			}
		}
		return c[1:size], size
	}
	return nil, 0
}

// endsBefore reports whether a statement that has come as far as c[i] ends there.
func (r reader) endsBefore(c code, i int) bool {
	last, coming := c.at(i-1), c.at(i)
	switch {
	case coming == ";":
		return true
	case coming == indented, among(coming, ". , ? = | & || && + => { else elif elsif except catch finally rescue ensure"):
		return r.extension == ".go" && c[i].first && !among(last, "= , + | & || &&")
	case among(r.extension, ".rs .java .cs"):
		return last == "}" || last == "]" && c.at(1) == "!" && c.at(0) == "#"
	case r.extension == ".py":
		return c[i].first
	case r.extension == ".rb":
		return c[i].first && !among(coming, "end when") && last != ","
	}
	return c[i].first && !among(coming, ": > extends implements") && !among(last, "= , . ? : + - * | & || && => <")
}
