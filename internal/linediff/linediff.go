// Package linediff tells which lines a change adds and removes.
package linediff

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/flowgate/flowgate/internal/text"
)

// Line is an added or a removed line. Its number is in the text that has it.
type Line struct {
	File string `expr:"file" json:"file"`
	Line int    `expr:"line" json:"line"`
	Text string `expr:"text" json:"text"`
	// block is the same for the lines that replace each other in one place.
	block int
}

// Describe names the line in a refusal.
func (l Line) Describe() string { return fmt.Sprintf("%s:%d", l.File, l.Line) }

// Diff is a change to any number of files.
type Diff struct {
	Added   []Line `expr:"added" json:"added"`
	Removed []Line `expr:"removed" json:"removed"`
	blocks  int
}

// Compare adds the change to one file. Line endings and encodings make no
// difference, and a file that is not text has no lines.
func (d *Diff) Compare(file string, before, after []byte) {
	oldLine, newLine := 0, 0
	for line := range strings.Lines(string(diff.Diff("", linesOf(before), "", linesOf(after)))) {
		switch content := strings.TrimSuffix(line[1:], "\n"); {
		case line[0] == '@':
			var count int
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d,", &oldLine, &count, &newLine)
			d.blocks++
		case oldLine+newLine == 0:
			// These lines come before the first hunk.
		case line[0] == '+':
			d.Added, newLine = append(d.Added, Line{file, newLine, content, d.blocks}), newLine+1
		case line[0] == '-':
			d.Removed, oldLine = append(d.Removed, Line{file, oldLine, content, d.blocks}), oldLine+1
		default:
			oldLine, newLine, d.blocks = oldLine+1, newLine+1, d.blocks+1
		}
	}
}

func linesOf(saved []byte) []byte {
	lines := []byte(strings.ReplaceAll(text.Decode(saved), "\r\n", "\n"))
	if len(lines) == 0 || bytes.IndexByte(lines, 0) >= 0 && !utf8.Valid(saved) {
		return nil
	}
	return append(bytes.TrimSuffix(lines, []byte("\n")), '\n')
}

// Introduced lists the added lines that match a pattern, but for those that
// were only moved or indented, and those that take the place of one that matched.
func (d Diff) Introduced(pattern *regexp.Regexp) []Line {
	matching := func(lines []Line) []Line {
		return slices.DeleteFunc(slices.Clone(lines), func(line Line) bool { return !pattern.MatchString(line.Text) })
	}
	added, removed := matching(d.Added), matching(d.Removed)
	added, removed = unpaired(added, removed, func(line Line) string { return strings.TrimSpace(line.Text) })
	added, _ = unpaired(added, removed, func(line Line) int { return line.block })
	return added
}

// unpaired drops from both lists each pair of lines that have the same key.
func unpaired[K comparable](added, removed []Line, key func(Line) K) (addedOnly, removedOnly []Line) {
	beyond := func(lines, others []Line) []Line {
		counts := map[K]int{}
		for _, line := range others {
			counts[key(line)]++
		}
		return slices.DeleteFunc(slices.Clone(lines), func(line Line) bool {
			counts[key(line)]--
			return counts[key(line)] >= 0
		})
	}
	return beyond(added, removed), beyond(removed, added)
}
