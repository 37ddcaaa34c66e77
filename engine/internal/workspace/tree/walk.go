package tree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/gitdir"
	"github.com/flowgate/flowgate/internal/text"
)

// ModifiedAfter lists, sorted, the files that are neither ignored nor skipped
// and whose modification time is later than t.
func ModifiedAfter(dir string, t time.Time, skip Skip) ([]string, error) {
	_, inGit, err := locate(dir)
	if err != nil {
		return nil, err
	}
	var paths []string
	if inGit {
		paths, err = known(dir, skip)
	} else {
		err = walk(dir, func(path string) {
			if !skip(path) {
				paths = append(paths, path)
			}
		})
	}
	if err != nil {
		return nil, err
	}
	var later []string
	for _, path := range paths {
		name := filepath.Join(dir, path)
		info, err := os.Lstat(name)
		if err != nil {
			continue
		}
		if !info.IsDir() {
			if info.ModTime().After(t) {
				later = append(later, path)
			}
		} else if checkout, ok := gitdir.CheckoutAt(name); ok && !checkout.Linked {
			inner, err := ModifiedAfter(name, t, skip.below(path))
			if err != nil {
				return nil, err
			}
			for _, file := range inner {
				later = append(later, path+"/"+file)
			}
		}
	}
	slices.Sort(later)
	return slices.Compact(later), nil
}

// known lists what git tracks or would offer to, inner repositories included.
func known(dir string, skip Skip) ([]string, error) {
	out, err := git(dir, "", "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
	var paths []string
	for _, record := range records(out) {
		if tag, path, _ := strings.Cut(record, " "); tag != "?" || !skip(path) {
			paths = append(paths, strings.TrimSuffix(path, "/"))
		}
	}
	return paths, err
}

// walk visits the files of a folder that no .gitignore in it excludes.
func walk(root string, visit func(path string)) error { return walkBelow(root, "", nil, visit) }

func walkBelow(root, prefix string, rules []ignoreRule, visit func(path string)) error {
	dir := filepath.Join(root, prefix)
	entries, err := os.ReadDir(dir)
	if prefix != "" && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)) {
		return nil
	}
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name() == ".gitignore" && entry.Type().IsRegular() {
			data, _ := os.ReadFile(filepath.Join(dir, entry.Name())) // Git, too, passes over one that it cannot read.
			rules = slices.Concat(rules, parseIgnore(prefix, text.Decode(data)))
		}
	}
	for _, entry := range entries {
		path := prefix + entry.Name()
		switch {
		case neverWalked(entry.Name()) || world.IsPrivate(path) || ignored(rules, path, entry.IsDir()):
		case entry.IsDir():
			if err := walkBelow(root, path+"/", rules, visit); err != nil {
				return err
			}
		case entry.Type().IsRegular() || entry.Type()&fs.ModeSymlink != 0:
			visit(path)
		}
	}
	return nil
}

func neverWalked(name string) bool {
	switch name {
	case ".git", ".hg", ".svn", ".jj", "node_modules", ".venv":
		return true
	}
	return false
}

// ignoreRule is one line of a .gitignore.
type ignoreRule struct {
	base, pattern                 string
	negated, anchored, folderOnly bool
}

func parseIgnore(base, content string) []ignoreRule {
	var rules []ignoreRule
	for line := range strings.SplitSeq(content, "\n") {
		pattern := strings.TrimRight(line, " ")
		if strings.HasSuffix(pattern, `\`) && pattern != line {
			pattern += " "
		}
		if pattern == "" || pattern[0] == '#' {
			continue
		}
		rule := ignoreRule{base: base}
		pattern, rule.negated = strings.CutPrefix(pattern, "!")
		pattern, rule.folderOnly = strings.CutSuffix(pattern, "/")
		rule.anchored = strings.Contains(pattern, "/")
		if strings.HasSuffix(pattern, "/**") {
			pattern += "/*" // To git it means what is inside, not the folder itself.
		}
		if strings.ContainsAny(pattern, "{}") {
			pattern = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`).Replace(pattern)
		}
		if rule.pattern = strings.TrimPrefix(pattern, "/"); doublestar.ValidatePattern(rule.pattern) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func ignored(rules []ignoreRule, path string, isDir bool) bool {
	for _, rule := range slices.Backward(rules) {
		subject := path[strings.LastIndexByte(path, '/')+1:]
		if rule.anchored {
			subject = path[len(rule.base):]
		}
		if (isDir || !rule.folderOnly) && doublestar.MatchUnvalidated(rule.pattern, subject) {
			return !rule.negated
		}
	}
	return false
}
