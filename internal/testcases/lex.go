package testcases

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// In Python and Ruby these stand around an indented block, as braces do elsewhere.
const indented, dedented = "\t{", "\t}"

// lexeme is a word, a string or a sign.
type lexeme struct {
	text string
	// first says that it begins a line.
	first bool
	// span is the distance to the bracket that closes this one, or 0.
	span int
}

// lex leaves out comments and spaces, and spells all strings in one way. It
// accepts any text, since a file may be half written.
func lex(extension, source string) code {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	var out code
	var open, levels []int
	brackets, first, column, inOutput := 0, true, 0, false
	byIndent := extension == ".py" || extension == ".rb"
	// The blocks that are open lie below all open brackets.
	push := func(text string) { open, out = append(open, len(out)), append(out, lexeme{text: text, first: first}) }
	pop := func(text string) {
		at := open[len(open)-1]
		out[at].span = len(out) - at
		open, out = open[:len(open)-1], append(out, lexeme{text: text})
	}
	for source != "" {
		r, size := utf8.DecodeRuneInString(source)
		if unicode.IsSpace(r) || r == '\ufeff' {
			if column++; r == '\n' || r == '\ufeff' {
				first, column = extension != ".py" || brackets == 0, 0
			}
			source = source[size:]
			continue
		}
		if strings.HasPrefix(source, "\\\n") {
			source = source[2:]
			continue
		}
		if size := commentIn(extension, source, first); size > 0 {
			// Go reads some comments: directives, and what an example must print.
			comment := strings.TrimSpace(source[:size])
			inOutput = inOutput || begins(strings.ToLower(strings.TrimLeft(comment, "/ ")), "output: unordered")
			if extension == ".go" && (begins(comment, "//go:build //go:embed") || inOutput && brackets > 0) {
				out = append(out, lexeme{text: strings.Join(strings.Fields(comment), " "), first: first})
			}
			source = source[size:]
			continue
		}
		// Ruby's indentation is only a custom, and a line that opens a heredoc often breaks it.
		stray := extension == ".rb" && column == 0 && len(levels) > 1 && !strings.HasPrefix(source, "end")
		if inOutput = false; byIndent && first && brackets == 0 && !stray {
			for ; len(levels) > 0 && column < levels[len(levels)-1]; levels = levels[:len(levels)-1] {
				pop(dedented)
			}
			if column > 0 && len(out) > 0 && (len(levels) == 0 || column > levels[len(levels)-1]) {
				levels = append(levels, column)
				push(indented)
			}
		}
		text, rest := next(extension, source, out.at(len(out)-1))
		switch {
		case text == "(" || text == "[" || text == "{":
			brackets++
			push(text)
		case brackets > 0 && (text == ")" || text == "]" || text == "}"):
			brackets--
			pop(text)
		default:
			out = append(out, lexeme{text: text, first: first})
		}
		source, first = rest, false
	}
	for len(open) > 0 {
		pop(dedented)
	}
	return out
}

// commentIn gives the size of the comment that source begins with, without the line's end.
func commentIn(extension, source string, first bool) int {
	hashes := extension == ".py" || extension == ".rb"
	switch {
	case hashes && source[0] == '#', !hashes && strings.HasPrefix(source, "//"), first && strings.HasPrefix(source, "#!/"):
		return len(strings.TrimSuffix(source[:through(source, 0, "\n")], "\n"))
	case extension == ".rb" && first && strings.HasPrefix(source, "=begin"):
		return through(source, 0, "\n=end")
	case hashes || !strings.HasPrefix(source, "/*"):
		return 0
	case extension == ".rs" || extension == ".kt":
		return commentSize(source)
	}
	return through(source, 2, "*/")
}

// next takes one lexeme from source.
func next(extension, source, previous string) (text, rest string) {
	r, size := utf8.DecodeRuneInString(source)
	for _, sign := range [...]string{"===", "!==", "&&", "||", "==", "!=", "<=", ">=", "=>", ":=", "::"} {
		if strings.HasPrefix(source, sign) {
			return sign, source[len(sign):]
		}
	}
	switch {
	case extension == ".rs":
		size = tokenSize(source)
	case isWord(r):
		size = len(source) - len(strings.TrimLeftFunc(source, isWord))
	case extension != ".js" && (strings.HasPrefix(source, `"""`) || strings.HasPrefix(source, `'''`)):
		size = closedAt(source, source[:3], true, plain)
		return quote(strings.TrimSuffix(source[3:size], source[:3])), source[size:]
	case r == '`' && extension != ".js":
		size = through(source, 1, "`")
		return quote(strings.TrimSuffix(source[1:size], "`")), source[size:]
	case r == '"' || r == '\'' || r == '`':
		filler := plain
		if r == '`' {
			filler = '$'
		} else if r == '"' && extension == ".rb" {
			filler = '#'
		}
		// A quote that its line does not close is an apostrophe in JSX or the like.
		if end := closedAt(source, source[:1], r == '`' || extension == ".rb", filler); end > 0 {
			content := strings.TrimSuffix(source[1:end], source[:1])
			if r == '`' {
				content = evenFillings(content)
			}
			return quote(content), source[end:]
		}
	case r == '/' && extension == ".js" && among(previous, "( , = : [ ! && || ? => return"),
		r == '/' && extension == ".rb" && (among(previous, "( , = [ ~ =>") || isName(previous) && !strings.HasPrefix(source, "/ ")):
		size = max(size, closedAt(source, "/", false, plain))
	case extension == ".rb" && r == '%':
		size = percentSize(source)
	case extension == ".rb" && strings.HasPrefix(source, "<<"):
		return heredoc(source)
	}
	return source[:size], source[size:]
}

// plain is the filler of a string that has no code in it.
const plain byte = 0

// closedAt gives the index after the mark that ends a string, or 0 if the line
// ends first. Code is filled in between braces that follow filler.
func closedAt(source string, mark string, manyLines bool, filler byte) int {
	depth, inClass := 0, false
	for i := len(mark); i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case c == '\n' && !manyLines:
			return 0
		case mark == "/" && (c == '[' || c == ']'):
			inClass = c == '['
		case c == '{' && (depth > 0 || filler != plain && source[i-1] == filler && source[i-2] != '\\'):
			depth++
		case depth > 0 && c == '}':
			depth--
		case depth == 0 && !inClass && strings.HasPrefix(source[i:], mark):
			return i + len(mark)
		}
	}
	if manyLines {
		return len(source)
	}
	return 0
}

// percentSize measures a literal such as %w[a b], or gives 1 for the operator.
func percentSize(source string) int {
	start := 1
	if len(source) > 2 && strings.ContainsAny(source[1:2], "qQwWiIrsx") {
		start++
	}
	kind := strings.Index("([{<|!/", source[start:min(start+1, len(source))])
	if kind < 0 || start == len(source) {
		return 1
	}
	for i, depth := start+1, 1; i < len(source); i++ {
		switch source[i] {
		case '\\':
			i++
		case ")]}>|!/"[kind]:
			if depth--; depth == 0 {
				return i + 1
			}
		case source[start]:
			depth++
		}
	}
	return 1
}

// heredoc takes the text that begins on the next line, and leaves the rest of this
// line to be read, since it may close a bracket.
func heredoc(source string) (text, rest string) {
	name := strings.TrimLeft(source[2:], `~-'"`)
	name = name[:len(name)-len(strings.TrimLeftFunc(name, isWord))]
	line, body, _ := strings.Cut(source, "\n")
	var content strings.Builder
	for body != "" && name != "" {
		var own string
		if own, body, _ = strings.Cut(body, "\n"); strings.TrimSpace(own) == name {
			return quote(content.String()), line[2:] + "\n" + body
		}
		content.WriteString(strings.TrimSpace(own) + "\n")
	}
	return source[:1], source[1:]
}

func quote(content string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(content, `\'`, `'`), `\"`, `"`) + `"`
}

func isString(word string) bool { return len(word) > 1 && word[0] == '"' }

func unquote(word string) string { return strings.TrimSuffix(strings.TrimPrefix(word, `"`), `"`) }

func isName(word string) bool { return word != "" && strings.TrimFunc(word, isWord) == "" }

// among reports whether a word is in a list that spaces divide.
func among(word, list string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if item == word {
			return true
		}
	}
	return false
}

// begins reports whether a word begins with an item of such a list.
func begins(word, list string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if strings.HasPrefix(word, item) {
			return true
		}
	}
	return false
}
