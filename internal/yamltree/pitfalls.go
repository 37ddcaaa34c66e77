package yamltree

import (
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/flowgate/flowgate/internal/text"
)

// mended takes the place of a value that was reported, and reads as Broken.
const mended = "\uE000"

// parseMending parses the file. When a line falls into one of YAML's known
// pitfalls it says what to type instead, sets that line's value aside and
// tries again, so that one pitfall does not hide the other problems.
func (f *file) parseMending() (ast.Node, bool) {
	const mostMended = 20
	lines := slices.Clone(f.lines)
	for tries := 0; tries < mostMended; tries++ {
		body, failure := f.parse(strings.Join(lines, "\n"))
		if failure == nil {
			return body, true
		}
		pos := f.locate(failure.token)
		if !failure.final {
			if clearBlankLines(lines) {
				continue
			}
			if f.reportSpace(lines, pos.Line) {
				return nil, false
			}
			if f.mendValue(lines, pos.Line) {
				continue
			}
		}
		// After a mend, the rest of a value of several lines is no news.
		if failure.hint != "" || !strings.Contains(lines[max(pos.Line-2, 0)]+lines[pos.Line-1], mended) {
			f.report.Errorf(pos, "%s", failure.message).Hint = failure.advice()
		}
		break
	}
	return nil, false
}

func (e *syntaxError) advice() string {
	switch {
	case e.hint != "" || e.final:
		return e.hint
	case strings.Contains(e.message, "quote"):
		return "close the quotes; inside '…' a quote is written '', inside \"…\" it is \\\""
	case strings.Contains(e.message, "escape"):
		return `inside "…" a backslash is written \\; inside '…' it is plain`
	case strings.ContainsAny(e.message, "]}") || strings.Contains(e.message, "flow"):
		return "close each [ and {, and put in quotes any value inside them that has a line break or holds , [ ] { } or \": \""
	}
	return "keys of one map line up, each followed by \": \"; check the indentation here and on the line above"
}

// clearBlankLines empties lines of nothing but white space with a tab, which
// YAML allows and the scanner does not.
func clearBlankLines(lines []string) (cleared bool) {
	for i, line := range lines {
		if strings.Contains(line, "\t") && strings.Trim(line, " \t") == "" {
			lines[i], cleared = "", true
		}
	}
	return cleared
}

// reportSpace finds white space that only looks like the spaces that YAML needs.
func (f *file) reportSpace(lines []string, near int) bool {
	for number := near; number <= min(near+1, len(lines)); number++ {
		line := lines[number-1]
		if at := strings.Index(line, "\u00a0"); at >= 0 && (strings.TrimSpace(line[:at]) == "" || line[at-1] == ':' || line[at-1] == '-') {
			f.report.Errorf(f.pos(number, at), "this is a no-break space, which YAML reads as a letter").Hintf("type a plain space")
			return true
		}
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if tab := strings.IndexByte(indent, '\t'); tab >= 0 && indent != line {
			f.report.Errorf(f.pos(number, tab), "YAML does not allow a tab in indentation").Hintf("indent with spaces")
			return true
		}
	}
	return false
}

// mendValue looks for a pitfall in the line of a failure and in the one above.
func (f *file) mendValue(lines []string, near int) bool {
	for number := near; number >= max(near-1, 1); number-- {
		line := lines[number-1]
		key, start := splitLine(line)
		value := strings.TrimSpace(line[start:])
		if value == "" || strings.Contains(value, mended) || value[0] == '#' {
			continue
		}
		if _, failure := f.parse("key: " + value); failure == nil {
			continue
		}
		offset, message, hint := pitfall(key, value)
		if message == "" {
			continue
		}
		f.report.Errorf(f.pos(number, start+offset), "%s", message).Hint = hint
		lines[number-1] = line[:start] + mended
		return true
	}
	return false
}

// splitLine finds the key of a line, if any, and the byte at which its value begins.
func splitLine(line string) (key string, start int) {
	rest := strings.TrimLeft(line, " ")
	for strings.HasPrefix(rest, "- ") {
		rest = strings.TrimLeft(rest[1:], " ")
	}
	if name, value, found := strings.Cut(rest+" ", ": "); found && !strings.ContainsAny(name, " {[(!") {
		key, rest = name, strings.TrimLeft(strings.TrimSuffix(value, " "), " ")
	}
	return key, len(line) - len(rest)
}

// pitfall explains a value that YAML cannot read, or returns no message.
func pitfall(key, value string) (offset int, message, hint string) {
	quoteIt := "put the value in quotes: " + quote(value)
	switch first := value[0]; {
	case first == '!':
		return 0, tagMessage(value), tagHint(key, value[:itemLength(value)])
	case unclosed(value) < 0:
		// It ends a [ or { of an earlier line, so it is not one value.
	case strings.HasPrefix(value, "{{") && slices.Contains([]string{"if", "require", "expr"}, key):
		return 0, `YAML reads a value that starts with "{{" as a map`, "a condition is an expression already: write it without {{ }}"
	case strings.HasPrefix(value, "{{"):
		return 0, `YAML reads a value that starts with "{{" as a map`, quoteIt
	case first == '[' && unclosed(value) == 0 && itemLength(value) == len(value) && !strings.HasSuffix(value, "]") && !strings.Contains(value, " #"):
		return 0, `YAML reads a value that starts with "[" as a list`, quoteIt
	case first == '[' || first == '{':
		return bracketPitfall(value)
	case first == '"' || first == '\'':
		if end := closingQuote(value); end > 0 && end < len(value)-1 && !strings.HasPrefix(strings.TrimSpace(value[end+1:]), "#") {
			return 0, "YAML ends a value that starts with a quote at the closing quote", quoteIt
		}
	case strings.ContainsRune("*&@`%|>", rune(first)) || strings.HasPrefix(value, "- "):
		return 0, "in YAML a value without quotes cannot start with " + string(first), quoteIt
	case strings.Contains(value+" ", ": "):
		return strings.Index(value+" ", ": "), `YAML reads ": " as the end of a key`, quoteIt
	}
	return 0, "", ""
}

// unclosed counts the [ and { that a text opens, less those that it closes.
func unclosed(value string) int {
	return strings.Count(value, "[") + strings.Count(value, "{") - strings.Count(value, "]") - strings.Count(value, "}")
}

// bracketPitfall finds the item of a [ ] or { } that needs quotes.
func bracketPitfall(value string) (offset int, message, hint string) {
	if unclosed(value) > 0 && !strings.HasSuffix(value, ",") {
		return 0, "", ""
	}
	for at := 0; at < len(value); {
		if strings.ContainsRune(" ,]}", rune(value[at])) || (value[at] == '[' || value[at] == '{') && !strings.HasPrefix(value[at:], "{{") {
			at++
			continue
		}
		item := value[at : at+itemLength(value[at:])]
		key, start := splitLine(item)
		if key != "" {
			at += max(start, 1)
			continue
		}
		item = strings.TrimSpace(item)
		quoted := closingQuote(item) == len(item)-1
		switch {
		case strings.HasPrefix(item, "!"):
			return at, tagMessage(item), tagHint(lastKey(value[:at]), item)
		case !quoted && (strings.ContainsAny(item, ",[]{}") || strings.Contains(item, ": ") || strings.IndexAny(item, "*\"'@`") == 0):
			return at, "inside [ ] or { }, YAML cannot read this value without quotes", "write " + quote(item)
		}
		at += max(len(item), 1)
	}
	return 0, "", ""
}

func lastKey(before string) string {
	before = before[:max(strings.LastIndex(before, ":"), 0)]
	return before[strings.LastIndexAny(before, " {[,")+1:]
}

// itemLength is the length of an item as its writer meant it: brackets and
// quotes inside it are its own.
func itemLength(rest string) int {
	depth := 0
	for i := 0; i < len(rest); i++ {
		switch rest[i] {
		case '"', '\'':
			i += max(closingQuote(rest[i:]), 0)
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth < 0 {
				return i
			}
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
	return len(rest)
}

// closingQuote is the index of the quote that closes the one a text starts with, or -1.
func closingQuote(value string) int {
	if value == "" || value[0] != '"' && value[0] != '\'' {
		return -1
	}
	for i := 1; i < len(value); i++ {
		switch {
		case value[0] == '"' && value[i] == '\\', value[0] == '\'' && strings.HasPrefix(value[i:], "''"):
			i++
		case value[i] == value[0]:
			return i
		}
	}
	return -1
}

func tagMessage(value string) string {
	tag, _, _ := strings.Cut(value, " ")
	return "YAML reads " + text.Line(tag, 40) + " as a tag"
}

func tagHint(key, value string) string {
	switch {
	case strings.HasPrefix(value, "!!"):
		return "remove the tag; quotes make any value text"
	case key == "write" || key == "artifacts":
		return "a glob cannot be negated: list what to keep out under deny"
	}
	return "write `not " + text.Clip(strings.TrimSpace(value[1:]), 80) + "`"
}

// quote writes a value for a hint.
func quote(value string) string { return writeQuoted(text.Clip(value, 200)) }

// Comment is the comment that follows a value without quotes on its line.
func (n *Node) Comment() string {
	line := n.file.line(n.Pos.Line)
	if !n.plain || len(line) > longLine {
		return ""
	}
	rest, found := strings.CutPrefix(line[n.file.offset(n.Pos):], n.Scalar)
	if !found || !strings.HasPrefix(strings.TrimSpace(rest), "#") {
		return ""
	}
	return rest
}

// CutShort says how YAML may have ended a value earlier than its writer meant
// to, and what to type instead; or it returns "".
func (n *Node) CutShort() string {
	if comment := n.Comment(); comment != "" {
		return `YAML reads " #" as the start of a comment; put the value in quotes: ` + quote(strings.TrimSpace(n.Scalar+comment))
	}
	if n.plain && n.bracketed && len(n.file.line(n.Pos.Line)) <= longLine {
		rest := n.file.line(n.Pos.Line)[n.file.offset(n.Pos):]
		if meant := strings.TrimSpace(rest[:itemLength(rest)]); len(meant) > len(n.Scalar) {
			return "inside [ ] or { } a comma ends the value; put it in quotes: " + quote(meant)
		}
	}
	return ""
}
