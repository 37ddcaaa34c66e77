package testrun

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/flowgate/flowgate/internal/process"
	"github.com/flowgate/flowgate/internal/shell"
)

// call is a program and its arguments in a line.
type call struct {
	// words holds their values; for one that the shell works out, its text.
	words []string
	nodes []*syntax.Word
	dir   string
	// captured is true when the output goes elsewhere than to us.
	captured bool
	line     *rewrite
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

func (r *rewrite) String() string {
	slices.SortStableFunc(r.edits, func(a, b edit) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var out strings.Builder
	at := 0
	for _, e := range r.edits {
		out.WriteString(r.text[at:e.from] + e.text)
		at = e.to
	}
	return out.String() + r.text[at:]
}

func (c call) from(i int) call {
	c.words, c.nodes = c.words[i:], c.nodes[i:]
	return c
}

// insert adds arguments after the word at i.
func (c call) insert(i int, args ...string) {
	end := int(c.nodes[i].End().Offset())
	for _, arg := range args {
		c.line.edits = append(c.line.edits, edit{end, end, " " + shell.Quote(arg)})
	}
}

// add puts options at the end, but before a word that ends the options.
func (c call) add(args ...string) {
	end := slices.IndexFunc(c.words, func(word string) bool { return word == "--" || word == "-args" || word == "--args" })
	if end < 1 {
		end = len(c.words)
	}
	c.insert(end-1, args...)
}

// replace puts shell text in the place of every argument that is one of words.
func (c call) replace(text string, words ...string) {
	for i, word := range c.words {
		if i > 0 && slices.Contains(words, word) {
			c.line.edits = append(c.line.edits, edit{int(c.nodes[i].Pos().Offset()), int(c.nodes[i].End().Offset()), text})
		}
	}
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

// instrument gives the line with the options that make its runners report.
func (p *plan) instrument(line, dir string) string { return p.rewrite(line, dir, false).String() }

func (p *plan) rewrite(line, dir string, captured bool) *rewrite {
	r := &rewrite{text: line}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return r // The shell has the last word on it.
	}
	var visit func(stmt *syntax.Stmt, dir *string, captured bool)
	visit = func(stmt *syntax.Stmt, dir *string, captured bool) {
		captured = captured || slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool {
			return r.Op == syntax.RdrOut || r.Op == syntax.AppOut || r.Op == syntax.RdrAll
		})
		var inner []*syntax.Stmt
		switch command := stmt.Cmd.(type) {
		case *syntax.CallExpr:
			c := call{nodes: command.Args, dir: *dir, captured: captured, line: r}
			for _, arg := range command.Args {
				c.words = append(c.words, value(r.source(arg)))
			}
			if c.word(0) == "cd" {
				*dir = process.From(*dir, c.word(1))
			} else if len(c.words) > 0 {
				p.recognise(c)
			}
		case *syntax.BinaryCmd:
			piped := command.Op == syntax.Pipe || command.Op == syntax.PipeAll
			visit(command.X, dir, captured || piped && !strings.HasPrefix(r.source(command.Y), "tee "))
			inner = append(inner, command.Y)
		case *syntax.TimeClause:
			if command.Stmt != nil {
				inner = append(inner, command.Stmt)
			}
		case *syntax.Block:
			inner = command.Stmts
		case *syntax.Subshell:
			inner, dir = command.Stmts, new(*dir)
		}
		for _, stmt := range inner {
			visit(stmt, dir, captured)
		}
	}
	for _, stmt := range file.Stmts {
		visit(stmt, &dir, captured)
	}
	return r
}

func value(source string) string {
	if words, ok := shell.Words(source); ok && len(words) == 1 {
		return words[0]
	}
	return source
}
