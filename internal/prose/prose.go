// Package prose tells the files that are written for people from code.
package prose

import (
	"path"
	"strings"
)

// Is reports whether a path is documentation or a picture, by its name alone.
func Is(name string) bool {
	base := strings.ToLower(path.Base(name))
	switch path.Ext(base) {
	case ".md", ".markdown", ".rst", ".adoc", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".pdf":
		return true
	}
	switch strings.TrimSuffix(base, ".txt") {
	case "readme", "license", "licence", "notice", "authors", "changelog", "changes", "notes", "todo":
		return true
	}
	return false
}
