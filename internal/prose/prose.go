// Package prose tells the files that are written for people from code.
package prose

import (
	"path"
	"strings"
)

// Is reports whether a path is documentation or a picture, by its name alone.
func Is(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".rst", ".adoc", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".pdf":
		return true
	}
	// In lower case and with no extension, such a name may well be a program's.
	switch strings.TrimSuffix(path.Base(name), ".txt") {
	case "README", "LICENSE", "LICENCE", "NOTICE", "AUTHORS", "CHANGELOG", "CHANGES", "NOTES", "TODO":
		return true
	}
	return false
}
