package testcases

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// inRust reads tokens, not lines, since these tests share a file with the code
// and nothing else tells an edit of one from an edit of the other.
func inRust(source string) []string {
	if !strings.Contains(source, "test") {
		return nil
	}
	var tests []string
	for rest := tokens(source); len(rest) > 0; {
		end, isTest := attributes(rest)
		if isTest {
			if body := slices.Index(rest[end:], "{"); body >= 0 {
				name := rest[end+slices.Index(rest[end:end+body], "fn")+1]
				end = closing(rest, end+body, "{", "}")
				tests = append(tests, entry(name, strings.Join(rest[:end], " ")))
			}
		}
		rest = rest[max(end, 1):]
	}
	return tests
}

// attributes reads the attributes at the start, and reports whether one marks a
// test, as #[test], #[tokio::test(...)] and #[rstest] do.
func attributes(words []string) (end int, isTest bool) {
	for end+1 < len(words) && words[end] == "#" && words[end+1] == "[" {
		start := end
		end = closing(words, end+1, "[", "]")
		path, _, _ := strings.Cut(strings.Join(words[start+2:end], ""), "(")
		path = strings.TrimSuffix(path, "]")
		isTest = isTest || strings.HasSuffix(path, "test") || strings.HasSuffix(path, "test_case")
	}
	return end, isTest
}

// closing gives the index after the bracket that closes the one at start.
func closing(words []string, start int, opener, closer string) int {
	depth := 0
	for i := start; i < len(words); i++ {
		switch words[i] {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(words)
}

// tokens leaves out spaces, comments and trailing commas.
func tokens(source string) []string {
	var words []string
	for source = strings.TrimSpace(source); source != ""; {
		size := tokenSize(source)
		if word := source[:size]; !strings.HasPrefix(word, "//") && !strings.HasPrefix(word, "/*") {
			words = appendWord(words, word)
		}
		source = strings.TrimSpace(source[size:])
	}
	return words
}

func tokenSize(source string) int {
	first, size := utf8.DecodeRuneInString(source)
	switch {
	case strings.HasPrefix(source, "//"):
		return through(source, 0, "\n")
	case strings.HasPrefix(source, "/*"):
		return commentSize(source)
	case first == '"':
		return quotedSize(source)
	case first == '\'':
		// Without a closing quote after one character, it begins a lifetime.
		if _, next := utf8.DecodeRuneInString(source[1:]); strings.HasPrefix(source[1:], `\`) || strings.HasPrefix(source[1+next:], "'") {
			return quotedSize(source)
		}
	case isWord(first):
		size = len(source) - len(strings.TrimLeftFunc(source, isWord))
		quote := len(source) - len(strings.TrimLeft(source[size:], "#"))
		if word := source[:size]; (word == "r" || word == "br" || word == "cr") && strings.HasPrefix(source[quote:], `"`) {
			return through(source, quote+1, `"`+source[size:quote])
		}
	}
	return size
}

func isWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func through(source string, from int, end string) int {
	if at := strings.Index(source[from:], end); at >= 0 {
		return from + at + len(end)
	}
	return len(source)
}

func quotedSize(source string) int {
	for i := 1; i < len(source); i++ {
		switch source[i] {
		case '\\':
			i++
		case source[0]:
			return i + 1
		}
	}
	return len(source)
}

// commentSize follows block comments, which nest.
func commentSize(source string) int {
	depth := 0
	for i := 0; i+1 < len(source); i++ {
		switch source[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	return len(source)
}
