package shell

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/flowgate/flowgate/internal/placeholder"
)

// Quote writes text as one word for a POSIX shell, with quotes if it needs any.
func Quote(word string) string {
	plain := func(r rune) bool {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("_-./:@%+,", r)
	}
	if word == "" || syntax.IsKeyword(word) || strings.ContainsFunc(word, func(r rune) bool { return !plain(r) }) {
		return singleQuote(word)
	}
	return word
}

func singleQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Check reports why Fill would refuse a line whatever the values.
func Check(line string) error {
	_, _, err := place(line)
	return err
}

// Fill replaces each {{ expression }} in a line with its value, which stays
// text. Several values are a word each among a command's arguments; inside
// quotes, an assignment or a redirection they are joined with spaces.
func Fill(line string, value func(expr string) ([]string, error)) (string, error) {
	parts, spots, err := place(line)
	if err != nil {
		return "", err
	}
	var filled strings.Builder
	for i, part := range parts {
		if !part.IsExpr {
			filled.WriteString(part.Text)
			continue
		}
		values, err := value(part.Text)
		if err != nil {
			return "", err
		}
		if slices.ContainsFunc(values, func(v string) bool { return strings.Contains(v, "\x00") }) {
			return "", fmt.Errorf("{{ %s }} holds a NUL byte, which no command can be given", part.Text)
		}
		filled.WriteString(spots[i].write(values))
	}
	return filled.String(), nil
}

// spot is where a placeholder stands.
type spot struct {
	quote    string // the open quote, if any
	argument bool   // more words may follow
	alone    bool   // it is a whole word
	unsafe   string // why nothing can stay text here
}

// write always quotes, because a bare 2 before ">" or a bare name before "="
// would change the meaning of the line.
func (s spot) write(values []string) string {
	if !s.argument || len(values) == 0 && !s.alone {
		return s.quote + singleQuote(strings.Join(values, " ")) + s.quote
	}
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = singleQuote(value)
	}
	return strings.Join(words, " ")
}

// mark stands in for a placeholder while the line is parsed. Its ends are
// private-use characters, which mean nothing to a shell.
func mark(index int) string { return "\uE000" + strconv.Itoa(index) + "\uE001" }

// place splits a line and finds the spot of each placeholder, by its index.
func place(line string) ([]placeholder.Part, map[int]spot, error) {
	parts, err := placeholder.Split(line)
	if err != nil {
		return nil, nil, err
	}
	var marked strings.Builder
	for i, part := range parts {
		switch {
		case part.IsExpr:
			marked.WriteString(mark(i))
		case strings.Contains(part.Text, "\uE000"):
			return nil, nil, errors.New("the shell line holds the private-use character U+E000; remove it")
		default:
			marked.WriteString(part.Text)
		}
	}
	file, err := parse(marked.String())
	if err != nil {
		if parseErr, ok := errors.AsType[syntax.ParseError](err); ok {
			err = errors.New(parseErr.Text) // its position counts marks, not placeholders
		}
		return nil, nil, fmt.Errorf("the shell line does not parse: %w", err)
	}
	s := newScope(nil)
	s.stmts(file.Stmts)
	spots := map[int]spot{}
	for i, part := range parts {
		if !part.IsExpr {
			continue
		}
		spots[i] = find(file, mark(i))
		if why := spots[i].unsafe; why != "" {
			return nil, nil, fmt.Errorf("{{ %s }} cannot be kept as text %s", part.Text, why)
		}
		if slices.ContainsFunc(s.scripts, func(script string) bool { return strings.Contains(script, mark(i)) }) {
			return nil, nil, fmt.Errorf(`{{ %s }} would be run as code by the inner shell; pass it as an argument: sh -c '… "$1"' sh {{ %[1]s }}`, part.Text)
		}
	}
	return parts, spots, nil
}

const useVariable = `; set a variable first, as in v={{ … }}, and write "$v" there`

func find(file *syntax.File, mark string) spot {
	found := spot{unsafe: "in a comment or a name; remove it"}
	var around []syntax.Node
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil:
			around = around[:len(around)-1]
			return true
		case *syntax.Lit:
			if before, _, ok := strings.Cut(node.Value, mark); ok {
				found = spotIn(around, node.Value == mark)
				// The parser may give a lone "$" a node of its own.
				if previous := literalBefore(around[len(around)-1], node) + before; endsUnescaped(previous, "$") || endsUnescaped(previous, `\`) {
					found.unsafe = fmt.Sprintf("after %s; remove that, or put a backslash before it", previous[len(previous)-1:])
				}
			}
		case *syntax.SglQuoted:
			if strings.Contains(node.Value, mark) {
				found = spot{quote: "'", unsafe: spotIn(around, false).unsafe}
				if node.Dollar {
					found.unsafe = "inside $'…'; use plain quotes"
				}
			}
		}
		around = append(around, node)
		return true
	})
	return found
}

func literalBefore(parent syntax.Node, lit *syntax.Lit) string {
	var parts []syntax.WordPart
	switch parent := parent.(type) {
	case *syntax.Word:
		parts = parent.Parts
	case *syntax.DblQuoted:
		parts = parent.Parts
	}
	if at := slices.Index(parts, syntax.WordPart(lit)); at > 0 {
		if previous, ok := parts[at-1].(*syntax.Lit); ok {
			return previous.Value
		}
	}
	return ""
}

func endsUnescaped(text, last string) bool {
	rest, ok := strings.CutSuffix(text, last)
	return ok && (len(rest)-len(strings.TrimRight(rest, `\`)))%2 == 0
}

// spotIn judges literal text by the nodes around it, outermost first.
func spotIn(around []syntax.Node, whole bool) spot {
	for i, node := range around {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			if node.Backquotes {
				return spot{unsafe: "inside `…`; use $(…)"}
			}
		case *syntax.Redirect:
			if node.Op == syntax.Hdoc || node.Op == syntax.DashHdoc {
				return spot{unsafe: "in a here-document" + useVariable}
			}
		case *syntax.ParamExp:
			return spot{unsafe: "inside ${…}" + useVariable}
		case *syntax.Assign:
			if around[min(i+1, len(around)-1)] != syntax.Node(node.Value) {
				return spot{unsafe: "in an array or a variable's name; give it as an argument"}
			}
		case *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop, *syntax.TestClause, *syntax.ExtGlob:
			return spot{unsafe: "in arithmetic, a pattern or [[ … ]]; calculate inside the {{ }}, or use [ … ]"}
		}
	}
	switch parent := around[len(around)-1].(type) {
	case *syntax.DblQuoted:
		return spot{quote: `"`}
	case *syntax.Word:
		switch around[len(around)-2].(type) {
		case *syntax.CallExpr, *syntax.WordIter:
			return spot{argument: true, alone: whole && len(parent.Parts) == 1}
		}
		return spot{}
	}
	return spot{unsafe: "in a name; give it as an argument"}
}
