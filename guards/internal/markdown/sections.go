package markdown

import (
	"slices"
	"strings"
	"unicode"
)

// Section is a heading with the lines below it, up to the next heading of its
// level or a higher one.
type Section struct {
	Heading Line
	Body    []Line
}

// Sections lists every section in order, nested ones too.
func Sections(lines []Line) []Section {
	var sections []Section
	for i, line := range lines {
		if line.Kind != Heading {
			continue
		}
		end := i + 1
		for end < len(lines) && (lines[end].Kind != Heading || lines[end].Level > line.Level) {
			end++
		}
		body := lines[i+1 : end]
		if underlined := !strings.Contains(line.Whole.To(line.At-line.Whole.At).Text, "#"); underlined {
			body = body[1:]
		}
		sections = append(sections, Section{line, body})
	}
	return sections
}

// Written is the part of text that the lines were read from, without blank
// lines at its ends.
func Written(text string, lines []Line) string {
	for len(lines) > 0 && lines[0].Kind == Blank {
		lines = lines[1:]
	}
	if len(lines) == 0 {
		return ""
	}
	return strings.TrimRight(text[lines[0].Whole.At:lines[len(lines)-1].Whole.End()], space+"\r\n")
}

// Frontmatter is the YAML at the top of text, or "". It begins with the line
// break after "---", so that its line numbers are the file's.
func Frontmatter(text string, lines []Line) string {
	end := 0
	for end < len(lines) && lines[end].Kind == Front {
		end++
	}
	if end == 0 {
		return ""
	}
	return text[lines[0].Whole.End():lines[end-1].Whole.At]
}

// Key is a name as it is compared: in lower case, with single spaces, and
// without the emphasis, emoji or colon around it.
func Key(name string) string {
	name = strings.TrimFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("()[]?+#", r)
	})
	return strings.ToLower(strings.Join(strings.Fields(name), " "))
}

// Unwrap joins to a first line those of the following that continue it.
func Unwrap(first string, following []Line) string {
	parts := []string{first}
	for _, line := range following {
		if _, isItem := line.Bullet(); isItem || !line.Continues || line.InOtherEncoding() || len(line.LooseBoxes()) > 0 {
			break
		}
		parts = append(parts, line.Text)
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

// Under joins the bodies of the sections with one of the names, as Keys. A
// number before a heading and a remark in brackets after it do not count.
func Under(lines []Line, names ...string) (body []Line, found bool) {
	covered := 0
	for _, section := range Sections(lines) {
		name, _, _ := strings.Cut(strings.TrimLeft(Key(section.Heading.Text), "0123456789.) "), " (")
		if section.Heading.Number > covered && slices.Contains(names, Key(strings.ReplaceAll(name, "’", "'"))) {
			body, found = append(body, section.Body...), true
			covered = section.Heading.Number + len(section.Body)
		}
	}
	return body, found
}

// Entry is a bullet, with its wrapped lines joined and without its box.
type Entry struct {
	Text string `expr:"text" json:"text"`
	Line int    `expr:"line" json:"line"`
}

// Entries lists the top-level bullets.
func Entries(lines []Line) []Entry {
	entries := []Entry{}
	for i, line := range lines {
		content, isItem := line.Bullet()
		if !isItem || line.Depth > 1 || line.Continues && line.Depth > 0 {
			continue
		}
		if box, ok := line.Box(); ok {
			content = box.Label
		}
		if text := Unwrap(content.Text, lines[i+1:]); text != "" {
			entries = append(entries, Entry{text, line.Number})
		}
	}
	return entries
}
