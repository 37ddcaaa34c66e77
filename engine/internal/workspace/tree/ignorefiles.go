package tree

import (
	"path/filepath"
	"strings"
)

// ByIgnoreFiles reports whether the .gitignore files of a folder exclude a file
// in it, which need not exist. It does not ask git, so a tracked file may be excluded too.
func ByIgnoreFiles(dir, path string) bool {
	var rules []ignoreRule
	base := ""
	for name := range strings.SplitSeq(path, "/") {
		rules = append(rules, rulesIn(filepath.Join(dir, base, ".gitignore"), base)...)
		if neverWalked(name) || ignored(rules, base+name, base+name != path) {
			return true
		}
		base += name + "/"
	}
	return false
}
