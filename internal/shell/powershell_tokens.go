package shell

import (
	"errors"
	"fmt"
	"strings"
)

// token is a part of a PowerShell script. Brackets and strings hold further tokens.
type token struct {
	kind  tokenKind
	text  string
	inner []token
}

type tokenKind int

const (
	bareToken     tokenKind = iota // a word with no quotes and no variable
	textToken                      // literal text
	stringToken                    // the inner tokens, run together
	variableToken                  // $name
	groupToken                     // (…), $(…) or @(…)
	blockToken                     // {…} or @{…}
	memberToken                    // a property or index of inner[0], or a method with the arguments inner[1]
	keywordToken                   // if, foreach and their like, in lower case
	signToken                      // ; | & , = or a redirection
)

func (t token) isSign(sign string) bool { return t.kind == signToken && t.text == sign }

// tokenizer knows as much of PowerShell's grammar as it takes to find each
// command and its arguments. It does not check expressions.
type tokenizer struct {
	rest  string
	depth int
	err   error
}

func (t *tokenizer) fail(err error) {
	if t.rest = ""; t.err == nil {
		t.err = err
	}
}

func (t *tokenizer) take(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *tokenizer) next(bytes int) string {
	text := t.rest[:bytes]
	t.rest = t.rest[bytes:]
	return text
}

// until takes the text up to the first of some characters.
func (t *tokenizer) until(ends string) string {
	if end := strings.IndexAny(t.rest, ends); end >= 0 {
		return t.next(end)
	}
	return t.next(len(t.rest))
}

// through takes the text up to a closing mark, and drops the mark.
func (t *tokenizer) through(mark string) string {
	text, rest, found := strings.Cut(t.rest, mark)
	if t.rest = rest; !found {
		t.fail(fmt.Errorf("a closing %s is missing", strings.TrimSpace(mark)))
	}
	return text
}

func (t *tokenizer) at(characters string) bool {
	return t.rest != "" && strings.IndexByte(characters, t.rest[0]) >= 0
}

func (t *tokenizer) skipSpace() {
	for {
		switch {
		case t.take(" "), t.take("\t"), t.take("\r"), t.take("`\n"), t.take("`\r\n"):
		case t.take("<#"):
			t.through("#>")
		case t.at("#"):
			t.until("\n")
		default:
			return
		}
	}
}

const (
	wordEnds = " \t\r\n;|&,(){}"
	keywords = "if elseif else foreach for while do until switch try catch finally trap function filter param begin process end"
)

// script reads statements up to a closing bracket, or with none to the end. In
// a table, such as @{…} or the body of a switch, they begin with a key.
func (t *tokenizer) script(closing string, isTable bool) (tokens []token) {
	if t.depth++; t.depth > maxDepth/4 {
		t.fail(tooDeep())
	}
	defer func() { t.depth-- }()
	// last is the sign before the word in hand, or "" after another word.
	last, keyword, isExpression := ";", "", false
	sign := func(text string) { tokens, last = append(tokens, token{kind: signToken, text: text}), text }
	for {
		switch t.skipSpace(); {
		case closing != "" && t.take(closing), closing == "" && t.rest == "":
			return tokens
		case t.rest == "":
			t.fail(fmt.Errorf("a closing %s is missing", closing))
			return tokens
		case t.at(")}<"):
			t.fail(fmt.Errorf("PowerShell takes no %s here", t.rest[:1]))
		case t.take("\n"):
			if last == "" && keyword == "" && !strings.HasPrefix(strings.TrimLeft(t.rest[:min(len(t.rest), 80)], " \t"), "|") {
				sign(";")
			}
		case t.take(";"), t.take("&&"), t.take("||"), last == "" && t.take("&"):
			keyword = ""
			sign(";")
		case t.at("|,&"), isExpression && last == "" && t.at("="):
			sign(t.next(1))
		case t.redirection() > 0:
			tokens, last = append(tokens, token{kind: signToken, text: t.next(t.redirection())}), ""
			isExpression = false
		case keyword == "switch" && t.take("{"):
			tokens, keyword = append(tokens, token{kind: blockToken, inner: t.script("}", true)}), ""
			sign(";")
		default:
			begins := last == ";" || last == "="
			if last != "" && last != "," {
				isExpression = last != "&" && (isTable && last == ";" || t.atExpression())
			}
			word := t.word(isExpression)
			name := ""
			if word.kind == bareToken {
				name = strings.ToLower(word.text)
			}
			switch last = ""; {
			case isExpression && name == "in":
				// The head of a foreach reads like an assignment.
				sign("=")
			case isTable && begins && isExpression && name != "":
				tokens = append(tokens, token{kind: textToken, text: word.text})
			case begins && !isExpression && among(name, "return throw exit break continue"):
				sign(";")
			case begins && !isExpression && among(name, keywords):
				if t.skipSpace(); among(name, "if for while") && !t.at("(\n") {
					t.fail(errors.New("a ( is missing after " + name))
				}
				tokens, keyword = append(tokens, token{kind: keywordToken, text: name}), name
			case keyword != "" && word.kind == blockToken, among(keyword, "param until"), keyword == "while" && !t.blockFollows():
				tokens, keyword = append(tokens, word), ""
				sign(";")
			default:
				tokens = append(tokens, word)
			}
		}
	}
}

func (t *tokenizer) blockFollows() bool {
	return strings.HasPrefix(strings.TrimLeft(t.rest, " \t\r\n"), "{")
}

// atExpression tells a value from the name of a command, such as 7z.
func (t *tokenizer) atExpression() bool {
	after := strings.TrimLeft(t.rest, "0123456789")
	return t.at(`$'"([{@-+!`) || len(after) < len(t.rest) && (after == "" || strings.IndexByte(wordEnds+".+-*/", after[0]) >= 0)
}

// redirection gives the length of a sign such as >, 2>> or *>&1, or 0.
func (t *tokenizer) redirection() int {
	rest := t.rest
	if t.at("123456*") {
		rest = rest[1:]
	}
	for _, sign := range []string{">&1", ">&2", ">>", ">"} {
		if strings.HasPrefix(rest, sign) {
			return len(t.rest) - len(rest) + len(sign)
		}
	}
	return 0
}

// word reads an argument of a command, or an operand or operator of an expression.
func (t *tokenizer) word(isExpression bool) token {
	var parts []token
	mayGoOn := t.at("$")
	if first, ok := t.value(isExpression); ok {
		if first = t.members(first); isExpression || !mayGoOn || t.at(wordEnds+">") || t.rest == "" {
			return first
		}
		parts = append(parts, first)
	} else if isExpression {
		return token{kind: bareToken, text: t.next(1) + t.until(wordEnds+`$'"=>[`)}
	}
	for t.rest != "" && !t.at(wordEnds) && !strings.HasPrefix(t.rest, "`\n") && !strings.HasPrefix(t.rest, "`\r\n") {
		if t.at(`'"$`) {
			if part, ok := t.value(false); ok {
				parts = append(parts, part)
				continue
			}
		}
		if t.take("`") {
			parts = append(parts, token{kind: textToken, text: t.escaped()})
		} else {
			parts = append(parts, token{kind: bareToken, text: t.next(1) + t.until(wordEnds+"'\"$`")})
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return token{kind: stringToken, inner: parts}
}

// value reads a string, a variable, a type or a pair of brackets, if one comes next.
func (t *tokenizer) value(isExpression bool) (token, bool) {
	switch {
	case t.take("("), t.take("$("), t.take("@("):
		return token{kind: groupToken, inner: t.script(")", false)}, true
	case t.at("{"), strings.HasPrefix(t.rest, "@{"):
		isTable := t.take("@")
		t.take("{")
		return token{kind: blockToken, inner: t.script("}", isTable)}, true
	case t.take("@'"):
		return token{kind: textToken, text: t.hereString("\n'@")}, true
	case t.take(`@"`):
		inner := tokenizer{rest: t.hereString("\n\"@"), depth: t.depth}
		text := inner.expandable(false)
		if inner.err != nil {
			t.fail(inner.err)
		}
		return text, true
	case t.take("'"):
		pieces := []string{t.through("'")}
		for t.take("'") {
			pieces = append(pieces, t.through("'"))
		}
		return token{kind: textToken, text: strings.Join(pieces, "'")}, true
	case t.take(`"`):
		return t.expandable(true), true
	case t.take("${"):
		return token{kind: variableToken, text: t.through("}")}, true
	case t.at("$") && nameLength(t.rest[1:]) > 0, t.atSplat():
		t.next(1)
		name := t.next(nameLength(t.rest))
		if t.at(":") && nameLength(t.rest[1:]) > 0 {
			name += t.next(1 + nameLength(t.rest[1:]))
		}
		return token{kind: variableToken, text: name}, true
	case isExpression && t.at("["):
		return token{kind: bareToken, text: t.squareBrackets()}, true
	}
	return token{}, false
}

// atSplat tells @options, which stands for a variable's items, from a word such as @scope/tool.
func (t *tokenizer) atSplat() bool {
	if !t.at("@") {
		return false
	}
	end := 1 + nameLength(t.rest[1:])
	return end > 1 && (end == len(t.rest) || strings.IndexByte(wordEnds, t.rest[end]) >= 0)
}

func nameLength(text string) int {
	for i := range len(text) {
		if c := text[i] | ' '; (c < 'a' || c > 'z') && (text[i] < '0' || text[i] > '9') && text[i] != '_' && text[i] < 0x80 {
			return i
		}
	}
	return len(text)
}

func (t *tokenizer) squareBrackets() string {
	depth := 0
	for i := range len(t.rest) {
		switch t.rest[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return t.next(i + 1)
			}
		}
	}
	t.fail(errors.New("a closing ] is missing"))
	return ""
}

// members reads the properties, indexes and method calls after a value.
func (t *tokenizer) members(of token) token {
	defer func(outer int) { t.depth = outer }(t.depth)
	for {
		if t.depth++; t.depth > maxDepth/4 {
			t.fail(tooDeep())
		}
		switch {
		case t.at("[") && of.kind != bareToken:
			of = token{kind: memberToken, text: t.squareBrackets(), inner: []token{of}}
		case t.at(".") && nameLength(t.rest[1:]) > 0 && t.take("."), t.take("::"):
			of = token{kind: memberToken, text: strings.ToLower(t.next(nameLength(t.rest))), inner: []token{of}}
			if t.take("(") {
				of.inner = append(of.inner, token{kind: groupToken, inner: t.script(")", false)})
			}
		default:
			return of
		}
	}
}

// hereString takes the lines between the two marks of @'…'@.
func (t *tokenizer) hereString(closing string) string {
	t.until("\n")
	return strings.TrimSuffix(strings.TrimPrefix(t.through(closing), "\n"), "\r")
}

// expandable reads text in which variables count, up to a double quote or else to the end.
func (t *tokenizer) expandable(inQuotes bool) token {
	whole := token{kind: stringToken}
	add := func(text string) { whole.inner = append(whole.inner, token{kind: textToken, text: text}) }
	for t.rest != "" {
		if t.at("$") {
			if part, ok := t.value(false); ok {
				whole.inner = append(whole.inner, part)
				continue
			}
		}
		switch {
		case inQuotes && t.take(`""`):
			add(`"`)
		case inQuotes && t.take(`"`):
			return whole
		case t.take("`"):
			add(t.escaped())
		default:
			add(t.next(1) + t.until("\"$`"))
		}
	}
	if inQuotes {
		t.fail(errors.New(`a closing " is missing`))
	}
	return whole
}

// escaped reads the character after a backtick.
func (t *tokenizer) escaped() string {
	character := t.next(min(1, len(t.rest)))
	if at := strings.Index("nrt", character); at >= 0 && character != "" {
		return "\n\r\t"[at : at+1]
	}
	return character
}
