package shell

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxSigns bounds the size of the syntax tree, while a long text stays cheap.
	maxSigns = 500_000
	// maxDepth counts levels of the syntax tree. A substitution takes four, and
	// each && or | of a chain two.
	maxDepth = 4000
	// maxSteps bounds the work of following loops, wrappers and inner scripts.
	maxSteps     = 5_000_000
	bytesPerStep = 64
)

// limitError says that a line is too much to read.
type limitError struct {
	limit int
	unit  string
}

func (e limitError) Error() string {
	return fmt.Sprintf("the shell line is past the limit of %d %s", e.limit, e.unit)
}

func tooDeep() error { return limitError{maxDepth, "levels of nesting"} }

// parse gives a tree that is safe to walk by recursion.
func parse(line string) (*syntax.File, error) { return parseFrom(endComments(line)) }

func parseFrom(line string, options ...syntax.ParserOption) (*syntax.File, error) {
	if len(line) < maxDepth/8 {
		return syntax.NewParser(options...).Parse(strings.NewReader(line), "")
	}
	if countSigns(line) > maxSigns {
		return nil, limitError{maxSigns, "spaces, line ends and shell signs"}
	}
	file, err := syntax.NewParser(options...).Parse(shallowReader{strings.NewReader(line)}, "")
	if err == nil && isTooDeep(file) {
		return nil, tooDeep()
	}
	return file, err
}

func countSigns(line string) (count int) {
	for _, sign := range " \t\n;&|()<>{}[]$`'\"" {
		count += strings.Count(line, string(sign))
	}
	return count
}

// shallowReader stops the parser, which recurses without a bound, before its
// stack overflows: no recover would catch that.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(buffer []byte) (int, error) {
	const framesPerLevel = 5
	if runtime.Callers(framesPerLevel*maxDepth, make([]uintptr, 1)) > 0 {
		return 0, tooDeep()
	}
	return r.Reader.Read(buffer)
}

func isTooDeep(file *syntax.File) (deep bool) {
	depth := 0
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			depth--
			return true
		}
		depth++
		deep = deep || depth > maxDepth
		return !deep
	})
	return deep
}

// spend counts work, and reports whether reading may go on.
func (f *findings) spend(steps, bytes int) bool {
	if f.steps += steps + bytes/bytesPerStep; f.steps > maxSteps {
		f.Unread = cmp.Or[error](f.Unread, limitError{maxSteps, "steps to follow it"})
	}
	return f.Unread == nil
}
