package tree

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/text"
)

// MayBeIgnored reports whether any rule that git usually reads matches one of
// the paths. Most edits are of files that none does, and then no hook has to
// start git to ask. A core.excludesFile in an unusual place is not seen, and
// its files count as work.
func MayBeIgnored(dir string, paths []string) bool {
	checkout, found := gitdir.CheckoutOf(dir)
	prefix, err := filepath.Rel(checkout.Top, dir)
	if !found || err != nil {
		return true
	}
	home := cmp.Or(os.Getenv("HOME"), os.Getenv("USERPROFILE"))
	var everywhere []ignoreRule
	for _, file := range []string{
		filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "ignore"),
		filepath.Join(home, ".gitignore_global"), filepath.Join(checkout.Common, "info", "exclude"),
	} {
		everywhere = append(everywhere, rulesIn(file, "")...)
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		rules, base := slices.Clip(everywhere), ""
		for name := range strings.SplitSeq(filepath.ToSlash(filepath.Join(prefix, path)), "/") {
			rules = append(rules, rulesIn(filepath.Join(checkout.Top, base, ".gitignore"), base)...)
			if ignored(rules, base+name, true) {
				return true
			}
			base += name + "/"
		}
		return false
	})
}

// Ignored returns those of some paths that a Scan passes over.
func (s *Scan) Ignored(paths []string) ([]string, error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, listed := s.listed[path]
		return listed
	})
	if len(paths) == 0 || !s.inGit {
		return paths, nil
	}
	seen, err := NotIgnored(s.dir, slices.Clone(paths))
	return slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(seen, path) }), err
}

func rulesIn(file, base string) []ignoreRule {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil
	}
	return parseIgnore(base, text.Decode(data))
}
