// Package glob is the one meaning of a path pattern in flows.
package glob

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match reports whether a project path fits a pattern. `*` stays within a
// folder and `**` crosses folders. A pattern also matches as plain text, so
// that "app/[id].tsx" names that file, and a folder's name covers all in it.
func Match(pattern, name string) bool {
	if pattern == "" {
		return false
	}
	folder := strings.HasSuffix(pattern, "/")
	pattern, name = Clean(pattern), Clean(name)
	if pattern == "." || pattern == name || strings.HasPrefix(name, strings.TrimSuffix(pattern, "/**")+"/") {
		return true
	}
	if folder || !strings.ContainsAny(pattern, "*?[") {
		pattern += "/**"
	}
	return doublestar.MatchUnvalidated(pattern, name)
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
