// Package markdown finds the block structure of CommonMark text, line by line
// and with byte offsets. It stands in for a full parser, whose start-up every
// hook call would pay for; a test holds it to goldmark.
//
// It departs from CommonMark where that would hide work: a fence or comment
// that is never closed hides nothing, and neither do tags such as <details>.
package markdown

import (
	"strings"

	"github.com/flowgate/flowgate/guards/internal/source"
)

// Kind is the block that a line belongs to.
type Kind uint8

// The kinds of line.
const (
	Blank Kind = iota
	Paragraph
	Heading
	Rule // also the underline of a heading
	Code
	Comment
	Front // the frontmatter and its two delimiters
)

// Line is one line of a document.
type Line struct {
	// Span is the content, without quote, list and heading markers or outer spaces.
	source.Span
	// Whole is the line as written, without its ending.
	Whole  source.Span
	Number int
	Kind   Kind
	// Level is a heading's, from 1.
	Level int
	// Depth counts the list items around the line.
	Depth int
	// Item is set on the line that begins a list item's content.
	Item bool
	// Continues is set on a paragraph's lines after the first.
	Continues bool
}

// Prose reports whether the line is text that a reader sees as such.
func (l Line) Prose() bool { return l.Kind == Paragraph || l.Kind == Heading }

const (
	space = " \t"
	// mostNesting keeps the cost of a line bounded. Deeper levels count as the last.
	mostNesting = 100
	codeIndent  = 4
)

// Scan classifies each line of a text.
func Scan(text string) []Line {
	s := scanner{lines: split(plainSpaces(text))}
	s.run()
	return s.lines
}

func (s *scanner) run() {
	for s.at = markFrontmatter(s.lines); s.at < len(s.lines) || s.hidden != nil; s.at++ {
		if s.at == len(s.lines) {
			s.reveal()
		} else {
			s.scan(&s.lines[s.at])
		}
	}
}

// plainSpaces keeps what only looks like a space, or like nothing, from hiding
// an item: pasted text has no-break spaces, and joined files byte order marks.
// Each byte becomes a space, so that offsets stay true.
func plainSpaces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", "  "), "\ufeff", "   ")
}

func split(text string) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for at := 0; at < len(text); {
		length := strings.IndexAny(text[at:], "\r\n")
		if length < 0 {
			length = len(text) - at
		}
		lines = append(lines, Line{Whole: source.Span{Text: text[at : at+length], At: at}, Number: len(lines) + 1})
		at += length + 1
		if strings.HasPrefix(text[at-1:], "\r\n") {
			at++
		}
	}
	return lines
}

// container is an open quote (width 0) or list item.
type container struct {
	width int
	empty bool
}

// hiddenBlock is an open fence, comment or <pre>.
type hiddenBlock struct {
	first  int
	kind   Kind
	closer string
	fence  bool
}

type scanner struct {
	lines       []Line
	at          int
	open        []container
	inParagraph bool
	hidden      *hiddenBlock
	// revealed is the line before which no block may hide anything. It makes
	// sure that no line is read more than twice.
	revealed int
}

// reveal goes back to read again what an unclosed block had taken.
func (s *scanner) reveal() {
	s.revealed, s.at, s.hidden = s.at, s.hidden.first, nil
}

func (s *scanner) scan(line *Line) {
	rest := position{Span: line.Whole}
	matched := s.matchOpen(&rest)
	if s.hidden != nil {
		if matched < len(s.open) {
			s.reveal()
			return
		}
		line.Span, line.Kind, line.Depth = rest.Trim(space), s.hidden.kind, s.lines[s.hidden.first].Depth
		if s.hidden.closedBy(line.Text, rest.indent()) {
			s.hidden = nil
		}
		return
	}
	matched = s.openContainers(&rest, matched)
	line.Span = rest.Trim(space)
	s.classify(line, rest.indent(), matched == len(s.open))
	if !line.Continues {
		s.open = s.open[:matched]
	}
	s.inParagraph = line.Kind == Paragraph
	line.Depth = 0
	for i := range s.open {
		c := &s.open[i]
		if c.width > 0 {
			line.Depth++
		}
		if innermost := i == len(s.open)-1; c.empty && (!innermost || line.Kind != Blank) {
			c.empty, line.Item = false, innermost
		}
	}
}

// matchOpen consumes the markers of the containers that the line continues.
func (s *scanner) matchOpen(rest *position) int {
	for i, c := range s.open {
		switch {
		case c.width == 0:
			if !rest.cutQuote() {
				return i
			}
		case rest.blank():
			if c.empty {
				return i
			}
		case rest.indent() >= c.width:
			rest.skip(c.width)
		default:
			return i
		}
	}
	return len(s.open)
}

func (s *scanner) openContainers(rest *position, matched int) int {
	for matched < mostNesting && rest.indent() < codeIndent {
		var next container
		if !rest.cutQuote() {
			width := rest.cutBullet(s.inParagraph && matched == len(s.open))
			if width == 0 {
				break
			}
			next = container{width: width, empty: true}
		}
		s.open, s.inParagraph = append(s.open[:matched], next), false
		if matched++; matched == mostNesting && rest.skipMarkers() {
			s.open[matched-1] = container{width: max(next.width, 1), empty: true}
		}
	}
	return matched
}

func (s *scanner) classify(line *Line, indent int, allMatched bool) {
	content := line.Text
	switch {
	case content == "":
		line.Kind = Blank
	case indent >= codeIndent && !s.inParagraph:
		line.Kind = Code
	case indent >= codeIndent:
		line.Kind, line.Continues = Paragraph, true
	case s.inParagraph && allMatched && (strings.Trim(content, "=") == "" || strings.Trim(content, "-") == ""):
		line.Kind = Rule
		s.underline(content[0])
	case isRule(content):
		line.Kind = Rule
	case cutHeading(line):
		line.Kind = Heading
	default:
		block, opens := opensHidden(content)
		if !opens {
			line.Kind, line.Continues = Paragraph, s.inParagraph
			return
		}
		line.Kind = block.kind
		if s.at >= s.revealed && (block.fence || !block.closedBy(content, 0)) {
			s.hidden = &hiddenBlock{first: s.at, kind: block.kind, closer: block.closer, fence: block.fence}
		}
	}
}

// underline makes a heading of the paragraph above. One of several lines is
// left as it is: its writer meant a rule below fields or a table.
func (s *scanner) underline(char byte) {
	if above := &s.lines[s.at-1]; !above.Continues {
		above.Kind, above.Level = Heading, 1
		if char == '-' {
			above.Level = 2
		}
	}
}

func isRule(content string) bool {
	return content != "" && strings.ContainsAny(content[:1], "-*_") &&
		strings.Trim(content, content[:1]+space) == "" && strings.Count(content, content[:1]) >= 3
}

func cutHeading(line *Line) bool {
	title := line.TrimLeft("#")
	level := title.At - line.At
	if level == 0 || level > 6 || title.Text != "" && !isSpace(title.Text[0]) {
		return false
	}
	if open := strings.TrimRight(title.Text, "#"); open != "" && isSpace(open[len(open)-1]) {
		title = title.To(len(open))
	}
	line.Span, line.Level = title.Trim(space), level
	return true
}

func opensHidden(content string) (hiddenBlock, bool) {
	switch content[0] {
	case '`', '~':
		info := strings.TrimLeft(content, content[:1])
		fence := content[:len(content)-len(info)]
		return hiddenBlock{kind: Code, closer: fence, fence: true},
			len(fence) >= 3 && (content[0] == '~' || !strings.Contains(info, "`"))
	case '<':
		if strings.HasPrefix(content, "<!--") {
			return hiddenBlock{kind: Comment, closer: "-->"}, true
		}
		tag := content[1:]
		if end := strings.IndexAny(tag, space+">"); end >= 0 {
			tag = tag[:end]
		}
		switch tag = strings.ToLower(tag); tag {
		case "pre", "script", "style", "textarea":
			return hiddenBlock{kind: Code, closer: "</" + tag + ">"}, true
		}
	}
	return hiddenBlock{}, false
}

func (b hiddenBlock) closedBy(content string, indent int) bool {
	if b.fence {
		return indent < codeIndent && strings.HasPrefix(content, b.closer) && strings.Trim(content, b.closer[:1]) == ""
	}
	return strings.Contains(strings.ToLower(content), b.closer)
}

// markFrontmatter returns the number of lines that the frontmatter takes. Two
// rules with prose or boxes between them are not frontmatter.
func markFrontmatter(lines []Line) int {
	if len(lines) == 0 || strings.TrimRight(lines[0].Whole.Text, space) != "---" {
		return 0
	}
	keyed := false
	for i, line := range lines[1:] {
		content := strings.TrimRight(line.Whole.Text, space)
		switch {
		case keyed && (content == "---" || content == "..."):
			for j := range lines[:i+2] {
				lines[j].Kind, lines[j].Span = Front, lines[j].Whole
			}
			return i + 2
		case strings.HasPrefix(unbulleted(line.Whole).Text, "[ ] "):
			return 0
		case content == "" || content[0] == '#' || keyed:
		case strings.Contains(content, ":") && !strings.ContainsAny(content[:1], "-*>"):
			keyed = true
		default:
			return 0
		}
	}
	return 0
}
