package engine

import (
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/shell"
)

// writtenSource is a path of the call that would change what the program was
// loaded from, or "". Both sides have their links followed, so it does not
// matter by which name the call reaches a file.
func (p policy) writtenSource() string {
	sources := p.program.Sources()
	holds := func(folder, path string) bool { return strings.HasPrefix(path+"/", folder+"/") }
	for _, path := range p.event.Writes {
		if slices.ContainsFunc(sources, func(source string) bool { return holds(source, path) || holds(path, source) }) {
			return path
		}
	}
	// A folder above the sources is left alone here, since one such as /tmp or the home holds much else.
	for _, path := range p.call.outside {
		resolved, _ := p.world.Resolve(shell.ExpandHome(path, p.world.Env))
		if slices.ContainsFunc(sources, func(source string) bool { return holds(source, resolved) }) {
			return path
		}
	}
	return ""
}
