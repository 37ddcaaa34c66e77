package testcases

import "strings"

// Words gives a whole file's code without comments and layout.
func Words(name, source string) []string {
	r := reader{file: name, extension: Language(name)}
	return r.words(lex(r.extension, source))
}

// words spells code without what formatters add, remove and exchange.
func (r reader) words(c code) []string {
	words := make([]string, 0, len(c))
	dropped := map[int]bool{}
	python, js := r.extension == ".py", r.extension == ".js"
	for i, l := range c {
		word, last := l.text, len(words)-1
		switch {
		case word == ";", dropped[i], r.extension == ".rb" && (word == indented || word == dedented):
		case word == "," && (dropped[i+1] || c.at(i+1) == ">"), js && word == "|" && among(c.at(i-1), "= : ( < , =>"):
		case word == "(" && l.span > 0 && r.needless(c, i):
			dropped[i+l.span] = true
		case js && word == "{" && l.span == 2 && c.at(i+1) == `" "`:
			// This is how JSX keeps a space at the end of a line.
			dropped[i+1], dropped[i+2] = true, true
		case python && isString(word) && l.first && c.endsLine(i+1):
			// A docstring is a comment.
		case python && word == "u" && isString(c.at(i+1)):
		case python && isString(word) && !l.first && isString(c.at(i-1)) && last >= 0:
			words[last] = strings.TrimSuffix(words[last], `"`) + word[1:]
		case python && isString(word) && among(c.at(i-1), "f rf fr"):
			// The code in an f-string takes the quotes that the string does not.
			words = append(words, strings.ReplaceAll(word, "'", `"`))
		case js && isString(word) && c.at(i+1) == ":" && among(c.at(i-1), "{ ,"):
			words = append(words, unquote(word))
		default:
			words = appendWord(words, word)
		}
	}
	return words
}

func (c code) endsLine(i int) bool { return i >= len(c) || c[i].first || c[i].text == dedented }

// needless reports whether the parentheses at i only group, and change nothing.
func (r reader) needless(c code, i int) bool {
	inner, before, end := c.inside(i), c.at(i-1), c.after(i)
	python := r.extension == ".py"
	if !python && inner.at(len(inner)-1) == "," {
		inner = inner[:len(inner)-1]
	}
	opens := among(before, "return = ( [ , : =>") || python && among(before, "assert if elif while")
	isCall := !opens && precedence(before) == 0 && !among(before, "in not async") && (isName(before) || among(before, ") ] . !"))
	if isCall || len(inner) == 0 || inner.has(", for") {
		return false
	}
	closes := among(c.at(end), ", ) ] } : ;") || c.endsLine(end) && c.at(end) != "." && precedence(c.at(end)) == 0
	if isJSX := inner.at(0) == "<"; isJSX || opens && closes {
		return true
	}
	loosest := tightest
	for at := 0; at < len(inner); at = inner.after(at) {
		switch word := inner.at(at); {
		case precedence(word) > 0:
			loosest = min(loosest, precedence(word))
		case isString(word), among(word, ". ( [ {"):
		case !isName(word) || among(word, "await new not") || at > 0 && isName(inner.at(at-1)) && precedence(inner.at(at-1)) == 0:
			return false
		}
	}
	looser := func(word string) bool { return precedence(word) > 0 && precedence(word) < loosest }
	return loosest == tightest || (opens || looser(before)) && (closes || looser(c.at(end)))
}

const tightest = 7

// precedence says how tightly a common operator binds, and is 0 for any other word.
func precedence(word string) int {
	for i, operators := range [...]string{"|| or", "&& and", "== != === !== < <= > >=", "+ -", "* / %", "typeof"} {
		if among(word, operators) {
			return i + 1
		}
	}
	return 0
}

// evenFillings evens out the code between ${ and }, which formatters rewrite too.
func evenFillings(template string) string {
	var out strings.Builder
	depth := 0
	for i := range len(template) {
		c := template[i]
		switch {
		case c == '{' && (depth > 0 || i > 0 && template[i-1] == '$'):
			depth++
		case depth == 0:
		case c == '}':
			depth--
		case c == '\'':
			c = '"'
		case strings.IndexByte(" \t\n(),", c) >= 0:
			continue
		}
		out.WriteByte(c)
	}
	return out.String()
}
