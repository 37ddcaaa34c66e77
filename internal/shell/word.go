package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// word is an argument without its quotes. A part that only a run could tell,
// such as $X, stays as it was written and makes the word unknown.
type word struct {
	text    string
	unknown bool
	// file is set when the first unknown part is the text of that file.
	file string
}

// with is a part of the word.
func (w word) with(text string) word {
	w.text = text
	return w
}

func texts(words []word) []string {
	all := make([]string, len(words))
	for i, w := range words {
		all[i] = w.text
	}
	return all
}

// quoting says which characters a backslash escapes.
type quoting string

const (
	unquoted     quoting = "" // all
	doubleQuoted quoting = "$`\"\\"
	hereDocument quoting = "$`\\"
)

func (q quoting) unescape(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (q == unquoted || strings.IndexByte(string(q), text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// fields expands a command's words as far as the line itself can tell.
func (s *scope) fields(args []*syntax.Word) []word {
	var words []word
	for _, arg := range args {
		if !s.spend(1, 0) {
			return nil
		}
		braced := &syntax.Word{Parts: slices.Clone(arg.Parts)}
		if hasFewBraces(arg) {
			syntax.SplitBraces(braced)
		}
		for _, parts := range alternatives(braced.Parts) {
			joined := s.join(parts, unquoted)
			if joined.unknown || !isBareExpansion(parts) {
				words = append(words, joined)
				continue
			}
			for _, field := range strings.Fields(joined.text) {
				words = append(words, word{text: field})
			}
		}
	}
	return words
}

// hasFewBraces keeps the recursion over a{b,{c,d}} shallow.
func hasFewBraces(arg *syntax.Word) bool {
	const most = 256
	braces := 0
	for _, part := range arg.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			braces += strings.Count(literal.Value, "{")
		}
	}
	return braces <= most
}

func isBareExpansion(parts []syntax.WordPart) bool {
	if len(parts) != 1 {
		return false
	}
	switch parts[0].(type) {
	case *syntax.ParamExp, *syntax.CmdSubst:
		return true
	}
	return false
}

// alternatives spells out a{b,c}, up to a limit.
func alternatives(parts []syntax.WordPart) [][]syntax.WordPart {
	const most = 64
	all := [][]syntax.WordPart{nil}
	for _, part := range parts {
		endings := [][]syntax.WordPart{{part}}
		if braces, ok := part.(*syntax.BraceExp); ok && !braces.Sequence {
			var choices [][]syntax.WordPart
			for _, choice := range braces.Elems {
				choices = append(choices, alternatives(choice.Parts)...)
			}
			if len(all)*len(choices) <= most {
				endings = choices
			}
		}
		if len(endings) == 1 {
			for i := range all {
				all[i] = append(all[i], endings[0]...)
			}
			continue
		}
		var longer [][]syntax.WordPart
		for _, start := range all {
			for _, ending := range endings {
				longer = append(longer, slices.Concat(start, ending))
			}
		}
		all = longer
	}
	return all
}

func (s *scope) join(parts []syntax.WordPart, q quoting) word {
	var text strings.Builder
	var whole word
	for _, part := range parts {
		piece := s.part(part, q)
		if !s.spend(1, len(piece.text)) {
			return word{unknown: true}
		}
		text.WriteString(piece.text)
		if !whole.unknown {
			whole = piece
		}
	}
	return whole.with(text.String())
}

func (s *scope) part(part syntax.WordPart, q quoting) word {
	switch part := part.(type) {
	case *syntax.Lit:
		return word{text: q.unescape(part.Value)}
	case *syntax.SglQuoted:
		if part.Dollar {
			return word{text: unescapeC(part.Value)}
		}
		return word{text: part.Value}
	case *syntax.DblQuoted:
		return s.join(part.Parts, doubleQuoted)
	case *syntax.ParamExp:
		if part.Param == nil {
			break
		}
		name := part.Param.Value
		if !part.Short && int(part.End().Offset()-part.Pos().Offset()) != len("${}")+len(name) {
			return word{text: "${" + name + "…}", unknown: true}
		}
		if value, ok := s.vars[name]; ok && s.expanded < maxExpanded {
			s.expanded += len(value.text)
			return value
		}
		return word{text: "$" + name, unknown: true}
	case *syntax.CmdSubst:
		if len(part.Stmts) == 1 {
			if printed, ok := s.output(part.Stmts[0]); ok {
				return printed.with(strings.TrimRight(printed.text, "\n"))
			}
		}
	}
	return word{text: unknownText, unknown: true}
}

// unescapeC reads the inside of $'…'.
func unescapeC(text string) string {
	var out strings.Builder
	for text != "" {
		r, _, rest, err := strconv.UnquoteChar(text, '\'')
		if err != nil {
			r, rest = rune(text[0]), text[1:]
		}
		out.WriteRune(r)
		text = rest
	}
	return out.String()
}

// hereText returns the here-document or here-string that a statement reads.
func (s *scope) hereText(stmt *syntax.Stmt) (word, bool) {
	for _, redirect := range slices.Backward(stmt.Redirs) {
		switch {
		case redirect.Op == syntax.WordHdoc:
			return s.join(redirect.Word.Parts, unquoted), true
		case redirect.Hdoc == nil:
		case redirect.Word.Lit() == "" || strings.Contains(redirect.Word.Lit(), `\`):
			return word{text: redirect.Hdoc.Lit()}, true
		default:
			return s.join(redirect.Hdoc.Parts, hereDocument), true
		}
	}
	return word{}, false
}

// output returns what a statement prints, for the few where the line tells.
func (s *scope) output(stmt *syntax.Stmt) (word, bool) {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		return word{}, false
	}
	switch program := call.Args[0].Lit(); {
	case program == "pwd":
		return word{text: "."}, true
	case program == "cat" && len(call.Args) == 1:
		return s.hereText(stmt)
	case program == "cat" && len(call.Args) == 2:
		return word{text: unknownText, unknown: true, file: s.resolve(s.join(call.Args[1].Parts, unquoted)).text}, true
	case program == "printf":
		return printf(s.fields(call.Args[1:]))
	case program == "which" && len(call.Args) == 2:
		return s.join(call.Args[1].Parts, unquoted), true
	case program == "mktemp":
		return s.mktemp(s.fields(call.Args[1:])), true
	case program == "echo":
		return echo(s.fields(call.Args[1:])), true
	}
	return word{}, false
}

func echo(words []word) word {
	if len(words) == 0 || !among(words[0].text, "-n -e -ne -en") {
		return spaced(words)
	}
	printed := spaced(words[1:])
	if words[0].text != "-n" {
		printed.text = unescapeC(printed.text)
	}
	return printed
}

// printf knows formats that have no verb but %s.
func printf(words []word) (word, bool) {
	if len(words) == 0 || strings.HasPrefix(words[0].text, "-") || strings.Count(words[0].text, "%") != strings.Count(words[0].text, "%s") ||
		len(words)*len(words[0].text) > maxExpanded {
		return word{}, false
	}
	pieces, values := strings.Split(unescapeC(words[0].text), "%s"), words[1:]
	var out strings.Builder
	for again := true; again; again = len(values) > 0 && len(pieces) > 1 {
		out.WriteString(pieces[0])
		for _, piece := range pieces[1:] {
			if len(values) > 0 {
				out.WriteString(values[0].text)
				values = values[1:]
			}
			out.WriteString(piece)
		}
	}
	return spaced(words).with(out.String()), true
}

func spaced(words []word) word {
	return word{
		text:    strings.Join(texts(words), " "),
		unknown: slices.ContainsFunc(words, func(w word) bool { return w.unknown }),
	}
}

func isAssignment(text string) bool {
	name, _, found := strings.Cut(text, "=")
	return found && syntax.ValidName(name)
}
