// Package glob is the one meaning of a path pattern in flows.
package glob

import (
	"fmt"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/flowgate/flowgate/internal/text"
)

// Match reports whether a project path fits a pattern. `*` stays within a
// folder and `**` crosses folders. A pattern also matches as plain text, so
// that "app/[id].tsx" names that file, and a folder's name covers all in it.
func Match(pattern, name string) bool {
	if pattern == "" {
		return false
	}
	folder := strings.HasSuffix(pattern, "/")
	// macOS takes an accent written apart from its letter for the same file.
	pattern, name = norm.NFC.String(Clean(pattern)), norm.NFC.String(Clean(name))
	if pattern == "." || pattern == name || strings.HasPrefix(name, strings.TrimSuffix(pattern, "/**")+"/") {
		return true
	}
	if folder || !strings.ContainsAny(pattern, "*?[") {
		pattern += "/**"
	}
	return CheckLimit(pattern) == nil && doublestar.MatchUnvalidated(pattern, name)
}

// MatchAny reports whether a path fits one of the patterns.
func MatchAny(patterns []string, name string) bool {
	for _, pattern := range patterns {
		if Match(pattern, name) {
			return true
		}
	}
	return false
}

// Outside returns the paths that fit none of the patterns.
func Outside(names, patterns []string) []string {
	rest := []string{}
	for _, name := range names {
		if !MatchAny(patterns, name) {
			rest = append(rest, name)
		}
	}
	return rest
}

// Clean removes "./", ".." and doubled slashes, so that "out/../src" is judged
// as "src".
func Clean(name string) string { return path.Clean(name) }

// Valid reports whether a pattern's brackets and braces are closed.
func Valid(pattern string) bool { return doublestar.ValidatePattern(pattern) }

// maxSpellings bounds what braces multiply to, since matching may try each.
const maxSpellings = 1024

// CheckLimit refuses patterns that would take too long to match. Match takes
// such a pattern as plain text.
func CheckLimit(patterns ...string) error {
	for _, pattern := range patterns {
		if strings.Contains(pattern, "{") && spellings(pattern) > maxSpellings {
			return fmt.Errorf("the braces of %q make more than the limit of %d patterns", text.Line(pattern, 60), maxSpellings)
		}
	}
	return nil
}

// spellings counts the patterns that braces stand for, up to just past the limit.
func spellings(pattern string) int {
	type group struct{ earlier, current int }
	open := []group{{current: 1}}
	for i := 0; i < len(pattern); i++ {
		switch last := len(open) - 1; {
		case pattern[i] == '\\':
			i++
		case pattern[i] == '{':
			open = append(open, group{current: 1})
		case pattern[i] == ',' && last > 0:
			open[last] = group{earlier: open[last].earlier + open[last].current, current: 1}
		case pattern[i] == '}' && last > 0:
			open[last-1].current *= open[last].earlier + open[last].current
			open = open[:last]
		}
		if top := open[len(open)-1]; max(top.earlier+top.current, len(open)) > maxSpellings {
			return maxSpellings + 1
		}
	}
	return open[0].current
}

// Selects is MatchAny for a list in which a pattern that begins with "!" takes
// names out. A list with no other kind, as a nil one, starts from all names.
func Selects(patterns []string, name string) bool {
	selected, hasPositive := false, false
	for _, pattern := range patterns {
		if negated, is := strings.CutPrefix(pattern, "!"); !is {
			selected, hasPositive = selected || Match(pattern, name), true
		} else if Match(negated, name) {
			return false
		}
	}
	return selected || !hasPositive && (patterns == nil || len(patterns) > 0)
}
