package speckit

import (
	"path"
	"strings"

	"github.com/flowgate/flowgate/internal/glob"
)

// Sources picks from some files of the project the source of one stack, and
// spells it from that stack's folder.
func (p Profile) Sources(name string, files []string) []string {
	stack, sources := p.Stacks[name], []string{}
	for _, file := range files {
		isTest := !stack.InlineTests && glob.MatchAny(stack.Globs, file) || glob.MatchAny(stack.Helpers, file)
		best := 0
		for _, other := range p.Stacks {
			best = max(best, other.claim(file))
		}
		if !isTest && best > 0 && stack.claim(file) == best {
			sources = append(sources, strings.TrimPrefix(file, stack.Cwd+"/"))
		}
	}
	return sources
}

// claim says how well a file fits a stack. The deepest folder wins, and within
// one folder the stack whose exemplar has the file's extension.
func (s Stack) claim(file string) int {
	if s.Cwd != "." && !strings.HasPrefix(file, s.Cwd+"/") {
		return 0
	}
	claim := 1
	if s.Cwd != "." {
		claim += 2 * len(s.Cwd)
	}
	if path.Ext(file) == path.Ext(s.Exemplar) {
		claim++
	}
	return claim
}
