package markdown

import (
	"strings"
	"unicode"

	"github.com/flowgate/flowgate/guards/internal/source"
)

// Field reads a line such as "**Status:** done", "**Status**: done" or
// "- Status: done". The name is a Key.
func (l Line) Field() (name string, value source.Span, ok bool) {
	const mostWords = 3
	content := l.Span
	if bullet, isItem := l.Bullet(); isItem {
		content = bullet
	}
	label, rest, found := strings.Cut(content.Text, ":")
	if !found || !l.Prose() || strings.ContainsAny(label, "`[/(") || len(strings.Fields(label)) > mostWords {
		return "", source.Span{}, false
	}
	value = content.From(len(label) + 1)
	for _, emphasis := range [...]string{"**", "__", "*", "_"} {
		if strings.HasPrefix(label, emphasis) && !strings.HasSuffix(label, emphasis) && strings.HasPrefix(rest, emphasis) {
			value = value.From(len(emphasis))
			break
		}
	}
	return Key(label), value.Trim(space), true
}

// FieldValues gives the first field with one of the names: what stands on its
// own line, then each bullet or line of code that belongs to it.
func FieldValues(lines []Line, names ...string) []string {
	for i, line := range lines {
		name, value, _ := line.Field()
		for _, wanted := range names {
			if name == wanted {
				return valuesBelow(line, value.Text, lines[i+1:])
			}
		}
	}
	return nil
}

func valuesBelow(field Line, first string, following []Line) []string {
	pieces, onlyCode := []string{first}, first == ""
scan:
	for _, line := range following {
		bullet, isItem := line.Bullet()
		_, _, isField := line.Field()
		nested := isItem && line.Depth > field.Depth
		switch {
		case line.Kind == Blank || line.Kind == Comment:
		case isField && (!nested || strings.HasPrefix(bullet.Text, "**") && !field.Item):
			break scan
		case nested:
			pieces, onlyCode = append(pieces, "\n", bullet.Text), false
		case line.Continues && !isItem:
			pieces, onlyCode = append(pieces, " ", line.Text), false
		case line.Kind != Code || !onlyCode:
			break scan
		case !strings.HasPrefix(line.Text, "```") && !strings.HasPrefix(line.Text, "~~~"):
			pieces = append(pieces, "\n", line.Text)
		}
	}
	return strings.FieldsFunc(strings.TrimSpace(strings.Join(pieces, "")), func(r rune) bool { return r == '\n' })
}

// Word is the first word of a span, with any "_" or "-" inside it, past
// emphasis and emoji.
func Word(span source.Span) source.Span {
	start := strings.IndexFunc(span.Text, unicode.IsLetter)
	if start < 0 {
		return span.From(len(span.Text))
	}
	word := span.From(start)
	end := strings.IndexFunc(word.Text+" ", func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != '-' })
	return word.To(end).Trim("_-")
}

// CodeSpans lists what stands between backticks.
func CodeSpans(text string) []string {
	var spans []string
	for {
		start := strings.IndexByte(text, '`')
		if start < 0 {
			return spans
		}
		inside := strings.TrimLeft(text[start:], "`")
		span, rest, closed := strings.Cut(inside, text[start:len(text)-len(inside)])
		if !closed {
			return spans
		}
		spans, text = append(spans, strings.TrimSpace(span)), rest
	}
}

// SaysNone reports whether a value is a way of writing that there is nothing.
func SaysNone(value string) bool {
	key := strings.Trim(Key(value), "()[]")
	return key == "none" || key == "n/a" || key == "nothing" || key == "none yet" ||
		strings.Trim(value, "-–—_` ") == ""
}

// Numbered reads a title such as "Phase 2: Search", given "phase".
func Numbered(title, noun string) (id, rest string, ok bool) {
	title = strings.TrimLeftFunc(title, func(r rune) bool { return !unicode.IsLetter(r) })
	if len(title) <= len(noun) || !strings.EqualFold(title[:len(noun)], noun) || !isSpace(title[len(noun)]) {
		return "", "", false
	}
	rest = strings.TrimLeft(title[len(noun):], space+"#")
	end := strings.IndexAny(rest+" ", space+":：*)—–")
	id = strings.TrimRight(rest[:end], ".")
	if !strings.ContainsAny(id, "0123456789") {
		return "", "", false
	}
	return id, strings.TrimRight(strings.TrimLeft(rest[end:], space+":：*)—–-"), space+"*"), true
}

// ID is the first word of a text if that is an id, such as T004, AC-2 or 1.3.
func ID(text string) string {
	word, _, _ := strings.Cut(text, " ")
	word = strings.Trim(word, "*_`[]:.)")
	number := strings.TrimLeft(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ#-")
	if number == "" || number[0] < '0' || number[0] > '9' || len(strings.TrimLeft(number, "0123456789.")) > 1 {
		return ""
	}
	return word
}

// Phrases lists those of the lower-case phrases that a text has as whole
// words, whatever their case and emphasis.
func Phrases(text string, phrases ...string) []string {
	spaced := " " + plainWords(text) + " "
	found := []string{}
	for _, phrase := range phrases {
		if words := plainWords(phrase); words != "" && strings.Contains(spaced, " "+words+" ") {
			found = append(found, phrase)
		}
	}
	return found
}

// plainWords gives a text's words in lower case, with one space between them.
func plainWords(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\''
	}), " ")
}
