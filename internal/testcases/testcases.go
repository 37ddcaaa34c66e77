// Package testcases finds the tests that a source file defines, so that a flow
// can tell which of them an edit added, changed or removed. FinderFor lists the
// tests alone, and Outline reads a whole file.
package testcases

import (
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// FinderFor gives the function that lists the tests in a file's text, each as
// "name@digest", or nil for a language that is not known.
func FinderFor(name string) func(source string) []string {
	switch extension := path.Ext(name); extension {
	case ".rs":
		return inRust
	case ".go", ".py", ".rb", ".java", ".kt", ".cs":
		return languages()[extension].find
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return languages()[".js"].find
	}
	return nil
}

func entry(name, code string) string {
	sum := sha256.Sum256([]byte(code))
	return fmt.Sprintf("%s@%x", name, sum[:4])
}

// language says how a test begins. Where it ends is told by indentation, which
// needs no parser and which every formatter keeps.
type language struct {
	// header matches a test's first line, without its indentation. The group
	// that is not empty is the name.
	header *regexp.Regexp
	// attribute, if any, must match in the header or the attributes above it.
	attribute *regexp.Regexp
	comment   string
}

var languages = sync.OnceValue(func() map[string]language {
	const title = `(?:"([^"\\]+)"|'([^'\\]+)'|` + "`([^`$\\\\]+)`)"
	method := language{
		header:    regexp.MustCompile("^[^=\"]*?\\b(?:void|Task|fun) +(?:(\\w+)|`([^`]+)`) *\\("),
		attribute: regexp.MustCompile(`[@\[](?:\w*Test\w*|Fact|Theory)\b`),
		comment:   "//",
	}
	return map[string]language{
		".go":   {header: regexp.MustCompile(`^func ((?:Test|Fuzz)\w*)\(\w* ?\*testing\.[TF]\)`), comment: "//"},
		".py":   {header: regexp.MustCompile(`^(?:async +)?def +(test\w*) *\(`), comment: "#"},
		".rb":   {header: regexp.MustCompile(`^(?:def +(test_\w+)|[xf]?(?:it|specify|example|scenario)[ (]+` + title + `)`), comment: "#"},
		".js":   {header: regexp.MustCompile(`^(?:await +)?[xf]?(?:it|test)(?:\.\w+)* *\( *` + title + ` *[,)]`), comment: "//"},
		".java": method, ".kt": method, ".cs": method,
	}
})

func (l language) find(source string) []string {
	var lines []string
	for line := range strings.Lines(source) {
		if bare := strings.TrimSpace(line); bare != "" && !strings.HasPrefix(bare, l.comment) {
			lines = append(lines, line)
		}
	}
	var tests []string
	for at := 0; at < len(lines); at++ {
		groups := l.header.FindStringSubmatch(strings.TrimSpace(lines[at]))
		if groups == nil {
			continue
		}
		first := at
		for first > 0 && indent(lines[first-1]) == indent(lines[at]) && beginsWith(lines[first-1], "@[") && l.header.FindString(strings.TrimSpace(lines[first-1])) == "" {
			first--
		}
		if l.attribute != nil && !l.attribute.MatchString(strings.Join(lines[first:at+1], "")) {
			continue
		}
		end := endOfBlock(lines, at)
		tests = append(tests, entry(strings.Join(groups[1:], ""), l.withoutLayout(strings.Join(lines[first:end], ""))))
		at = end - 1
	}
	return tests
}

// endOfBlock gives the index after the lines that belong to the one at start.
func endOfBlock(lines []string, start int) int {
	level, quoted := indent(lines[start]), false
	for end := start + 1; end < len(lines); end++ {
		// The lines of a long string may stand anywhere.
		before := lines[end-1]
		if marks := strings.Count(before, `"""`) + strings.Count(before, "`") - strings.Count(before, "\"`\"") - strings.Count(before, "'`'"); marks%2 == 1 {
			quoted = !quoted && closes(lines[end:])
		}
		if own := indent(lines[end]); !quoted && (own < level || own == level && !beginsWith(lines[end], "{})]")) {
			return end
		}
	}
	return len(lines)
}

// closes tells the start of a long string from a stray mark, which would draw
// the rest of the file into one test.
func closes(lines []string) bool {
	for _, line := range lines {
		if marks := strings.Count(line, `"""`) + strings.Count(line, "`"); marks > 0 {
			return marks%2 == 1
		}
	}
	return false
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func beginsWith(line, characters string) bool {
	return strings.IndexAny(line, characters) == indent(line)
}

var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\s(?://|#) .*|\w+|\S`)
})

// withoutLayout drops comments, and what formatters add, remove and exchange.
func (l language) withoutLayout(code string) string {
	var words []string
	for _, word := range token().FindAllString(code, -1) {
		if word == ";" || strings.HasPrefix(word[1:], l.comment+" ") && unicode.IsSpace(rune(word[0])) {
			continue
		}
		words = appendWord(words, strings.ReplaceAll(strings.TrimRight(word, "\r"), "'", `"`))
	}
	return strings.Join(words, " ")
}

// appendWord leaves out a trailing comma.
func appendWord(words []string, word string) []string {
	if last := len(words) - 1; last >= 0 && words[last] == "," && (word == ")" || word == "]" || word == "}") {
		words = words[:last]
	}
	return append(words, word)
}
