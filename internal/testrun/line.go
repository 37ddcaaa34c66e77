package testrun

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/shell"
)

// call is a program and its arguments in a line.
type call struct {
	// words holds their values; for one that the shell works out, its text.
	words  []string
	nodes  []*syntax.Word
	dir    string
	hidden hidden
	line   *rewrite
}

// rewrite is a line with the edits to make to it.
type rewrite struct {
	text  string
	edits []edit
}

type edit struct {
	from, to int
	text     string
}

func (r *rewrite) source(node syntax.Node) string {
	return r.text[node.Pos().Offset():node.End().Offset()]
}

func (r *rewrite) put(from, to syntax.Pos, text string) {
	r.edits = append(r.edits, edit{int(from.Offset()), int(to.Offset()), text})
}

func (r *rewrite) String() string {
	slices.SortStableFunc(r.edits, func(a, b edit) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var out strings.Builder
	at := 0
	for _, e := range r.edits {
		if e.from >= at { // Otherwise it lies in a part that is replaced whole.
			out.WriteString(r.text[at:e.from] + e.text)
			at = e.to
		}
	}
	return out.String() + r.text[at:]
}

func (c call) from(i int) call {
	c.words, c.nodes = c.words[i:], c.nodes[i:]
	return c
}

// insert adds arguments after the word at i.
func (c call) insert(i int, args ...string) {
	for _, arg := range args {
		c.line.put(c.nodes[i].End(), c.nodes[i].End(), " "+shell.Quote(arg))
	}
}

// own is the call up to a word that ends the options.
func (c call) own() call {
	if end := slices.IndexFunc(c.words, func(word string) bool { return word == "--" || word == "-args" || word == "--args" }); end > 0 {
		c.words, c.nodes = c.words[:end], c.nodes[:end]
	}
	return c
}

// add puts options after the call's own.
func (c call) add(args ...string) { c.insert(len(c.own().words)-1, args...) }

// replace puts shell text in the place of every argument that is one of words.
func (c call) replace(text string, words ...string) {
	for i, word := range c.words {
		if i > 0 && slices.Contains(words, word) {
			c.set(i, text)
		}
	}
}

func (c call) set(i int, text string) { c.line.put(c.nodes[i].Pos(), c.nodes[i].End(), text) }

// drop takes options out, each with its value if that is joined or a number.
func (c call) drop(options ...string) {
	for i, word := range c.words {
		if option, _, joined := strings.Cut(word, "="); i > 0 && slices.Contains(options, option) {
			c.set(i, "")
			if _, err := strconv.Atoi(c.word(i + 1)); err == nil && !joined {
				c.set(i+1, "")
			}
		}
	}
}

// dropWithValue takes out options that always have a value.
func (c call) dropWithValue(options ...string) {
	for i, word := range c.words {
		if option, _, joined := strings.Cut(word, "="); i > 0 && slices.Contains(options, option) {
			if c.set(i, ""); !joined && i+1 < len(c.words) {
				c.set(i+1, "")
			}
		}
	}
}

// subcommand gives the index of the first argument that is no option, given the
// options that take a value.
func (c call) subcommand(valued ...string) int {
	i := 1
	for ; strings.HasPrefix(c.word(i), "-") || strings.HasPrefix(c.word(i), "+"); i++ {
		if slices.Contains(valued, c.word(i)) {
			i++
		}
	}
	return i
}

// ownFile gives the file that the call itself names with an option, or "". A
// later step may need it, so it is read where it is.
func (c call) ownFile(options ...string) string {
	values := c.values(options...)
	if len(values) == 0 {
		return ""
	}
	// Only the shell knows what else may be in a word, such as the line's own variables.
	known := true
	file := os.Expand(values[len(values)-1], func(name string) string {
		value, set := os.LookupEnv(name)
		known = known && set && !strings.Contains(c.line.text, name+"=")
		return value
	})
	if file = strings.ReplaceAll(file, `"`, ""); !known || file == "" || file == "-" || strings.ContainsAny(file, "$`'~") || strings.HasPrefix(file, "/dev/") {
		return ""
	}
	return process.From(c.dir, file)
}

// values gives the value of each use of an option, as "-o v" or "-o=v".
func (c call) values(options ...string) []string {
	var values []string
	for i, word := range c.words {
		if option, value, joined := strings.Cut(word, "="); slices.Contains(options, option) {
			if !joined && i+1 < len(c.words) {
				value = c.words[i+1]
			}
			values = append(values, value)
		}
	}
	return values
}

func (c call) has(options ...string) bool { return len(c.values(options...)) > 0 }

func (c call) word(i int) string {
	if i < len(c.words) {
		return c.words[i]
	}
	return ""
}

func (c call) program() string {
	return strings.TrimSuffix(lastPart(c.words[0], "/", `\`), ".exe")
}

func value(source string) string {
	if words, ok := shell.Words(source); ok && len(words) == 1 {
		return words[0]
	}
	return source
}
