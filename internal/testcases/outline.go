package testcases

import (
	"path"
	"slices"
	"strings"
)

// Kind says what a part of a test file is for.
type Kind int

// The kinds of Part.
const (
	// Test is one test, with all its parameters.
	Test Kind = iota
	// Group is a file, class, module, describe block or loop that holds other parts.
	Group
	// Import gives a name to something from another file.
	Import
	// Definition is a helper, fixture or table, which matters only to what names it.
	Definition
	// Action matters to all the tests around it: a hook, a mock, a group's decorators.
	Action
)

// Part is a piece of a test file.
type Part struct {
	Kind Kind
	Name string
	// Words is the code without comments and layout. For an Import it is what the
	// name stands for, the module first. A Group has none.
	Words []string
	// Body is what follows a Test's name and signature.
	Body []string
	// Skips has an entry for each mark or call that can keep the tests from counting.
	Skips []string
	// Only marks a part that turns off the other tests of its file.
	Only bool
	// Hidden marks a part that runners do not collect by itself.
	Hidden bool
	// ForTests marks what Rust compiles only for tests.
	ForTests bool
	Parts    []Part
}

// HasTests reports whether the part is a test or holds one.
func (p Part) HasTests() bool { return p.Kind == Test || slices.ContainsFunc(p.Parts, Part.HasTests) }

// Language gives one extension for each language that Outline reads, such as
// ".js" for TypeScript too, and "" for any other file.
func Language(name string) string {
	switch extension := path.Ext(name); {
	case among(extension, ".go .py .rb .rs .java .kt .cs"):
		return extension
	case among(extension, ".js .jsx .mjs .cjs .ts .tsx .mts .cts"):
		return ".js"
	}
	return ""
}

// Outline reads a whole file as a Group. Unlike FinderFor, whose digests are
// stored in runs and so cannot change, it also accounts for all that is not a test.
func Outline(name, source string) Part {
	r := reader{file: name, extension: Language(name)}
	c := lex(r.extension, source)
	file := Part{Kind: Group}
	if strings.HasPrefix(c.at(0), "//go:build") {
		file.Skips, c = []string{c.at(0)}, c[1:]
	}
	file.Parts = r.parts(c)
	return file
}

type reader struct {
	file, extension string
	// depth counts the groups around the code.
	depth int
}

// maxDepth bounds the work on a file that nests without end.
const maxDepth = 24

func (r reader) parts(c code) []Part {
	var parts []Part
	for _, s := range r.statements(c) {
		switch {
		case r.depth > maxDepth:
			parts = append(parts, r.part(Action, "", s.all))
		case r.extension == ".go":
			parts = append(parts, r.inGo(s)...)
		case r.extension == ".py":
			parts = append(parts, r.inPython(s)...)
		case r.extension == ".js":
			parts = append(parts, r.inJS(s)...)
		case r.extension == ".rb":
			parts = append(parts, r.inRuby(s)...)
		case r.extension == ".rs":
			parts = append(parts, r.inRust(s)...)
		default:
			parts = append(parts, r.inJava(s)...)
		}
	}
	return parts
}

func (r reader) part(kind Kind, name string, c code) Part {
	part := Part{Kind: kind, Name: name, Words: r.words(c)}
	if kind != Definition {
		part.Skips = r.skips(part.Words)
	}
	return part
}

func (r reader) one(kind Kind, name string, c code) []Part { return []Part{r.part(kind, name, c)} }

func (r reader) test(name string, all, body code) Part {
	test := r.part(Test, name, all)
	test.Body = r.words(body)
	return test
}

// group reads a block. Each header that is not empty becomes an Action in it, since
// a decorator, base class or table acts on all that is inside.
func (r reader) group(name string, block code, headers ...code) Part {
	r.depth++
	group := Part{Kind: Group, Name: name, Parts: r.parts(block)}
	for _, header := range headers {
		if len(header) > 0 {
			group.Parts = append(group.Parts, r.part(Action, "", header))
		}
	}
	return group
}

// class is a group whose attributes act on it, except those whose names begin
// with a word of idle. One that skips is a skip and no more.
func (r reader) class(name string, s statement, block, header code, idle string) Part {
	headers := []code{header}
	var skips []string
	for _, attribute := range s.attributes {
		if own := r.skips(append([]string{r.attributeSign()}, r.words(attribute)...)); len(own) > 0 {
			skips = append(skips, own...)
		} else if !begins(attributeName(attribute), idle) {
			headers = append(headers, attribute)
		}
	}
	group := r.group(name, block, headers...)
	group.Skips = skips
	return group
}

func (r reader) attributeSign() string {
	if among(r.extension, ".rs .cs") {
		return "["
	}
	return "@"
}

// around reads a loop, condition or function as a group if its blocks hold tests,
// and otherwise as one part of the given kind.
func (r reader) around(kind Kind, name string, c code) []Part {
	group := Part{Kind: Group}
	var header code
	for i := 0; i < len(c); i++ {
		isBlock := c.at(i) == indented || c.at(i) == "{" && (r.extension != ".js" || among(c.at(i-1), ") => else try") || i == 0)
		if !isBlock {
			header = append(header, lexeme{text: c.at(i)})
			continue
		}
		group.Parts = append(group.Parts, r.group("", c.inside(i)).Parts...)
		i = c.after(i) - 1
	}
	if !group.HasTests() {
		return r.one(kind, name, c)
	}
	group.Parts = append(group.Parts, r.part(Action, "", header))
	return []Part{group}
}

// skipMarks are runs of words, divided by "|". One that ends in "*" is a prefix.
func (r reader) skipMarks() string {
	switch r.extension {
	case ".go":
		return "t . Skip (|tb . Skip (|f . Skip (|T ( ) . Skip (|s . Skip (|. Skipf (|. SkipNow ("
	case ".py":
		return "mark . skip*|mark . xfail|pytest . skip|pytest . xfail|importorskip|unittest . skip*|@ skip*|@ xfail|skipTest|SkipTest|expectedFailure"
	case ".js":
		return "this . skip (|t . skip (|t . todo (|ctx . skip (|context . skip (|test . skip (|test . fixme (|{ skip (|{ pending ("
	case ".rb":
		return "skip|pending|omit"
	case ".rs":
		return "[ ignore|, ignore )|[ cfg ( any|[ cfg ( not|[ cfg ( all|[ cfg ( feature|[ cfg ( target_*|[ cfg ( windows|[ cfg ( false"
	}
	return "@ Disabled*|. Disabled*|@ Enabled*|@ Ignore|[ Ignore|assumeTrue|assumeFalse|assumeThat|Assumptions . abort|enabled = false|Skip ="
}

func (r reader) skips(words []string) []string {
	var skips []string
	all := "\x00" + strings.Join(words, "\x00") + "\x00"
	for mark := range strings.SplitSeq(r.skipMarks(), "|") {
		run, isPrefix := strings.CutSuffix("\x00"+strings.ReplaceAll(mark, " ", "\x00"), "*")
		if !isPrefix {
			run += "\x00"
		}
		for range strings.Count(all, run) {
			skips = append(skips, mark)
		}
	}
	return skips
}

func imported(name string, target ...string) Part {
	return Part{Kind: Import, Name: name, Words: target}
}
