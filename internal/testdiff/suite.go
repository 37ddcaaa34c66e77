package testdiff

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/testcases"
)

// suite is what the changed files hold at one moment.
type suite struct {
	tests []*part
	// helpers are the definitions and the actions.
	helpers []*part
	scopes  []*scope
}

// scope is a file, or a class or block in one.
type scope struct {
	parent *scope
	file   string
	// path is the names of the groups down to this one.
	path     string
	names    map[string][]*part
	actions  []*part
	hasTests bool
}

// part is a piece of a file, in its place. A test's Skips and Hidden include
// those of the groups around it.
type part struct {
	testcases.Part
	scope  *scope
	digest digest
	// shared marks a test whose name is used again in its file.
	shared bool
}

type digest [sha256.Size]byte

func digestOf(words []string) digest { return sha256.Sum256([]byte(strings.Join(words, "\x00"))) }

func (s *suite) add(file string, text Text, role role) {
	if !text.Exists || role == source && !strings.Contains(text.Content, "test") {
		return
	}
	root := testcases.Outline(file, text.Content)
	if role == source {
		root.Parts = keep(root.Parts, func(p testcases.Part) bool { return p.ForTests || p.HasTests() })
	}
	root.Hidden = !collected(file)
	root.Skips = append(root.Skips, platformOf(file)...)
	first := len(s.tests)
	s.walk(root, &scope{file: file})

	tests := s.tests[first:]
	focused := slices.ContainsFunc(tests, func(t *part) bool { return t.Only })
	count := map[string]int{}
	for _, t := range tests {
		count[t.Name]++
	}
	for _, t := range tests {
		if t.shared = count[t.Name] > 1; focused && !t.Only {
			t.Skips = append(t.Skips, "only")
		}
	}
}

func (s *suite) walk(group testcases.Part, in *scope) {
	in.names, in.hasTests = map[string][]*part{}, group.HasTests()
	s.scopes = append(s.scopes, in)
	skips := slices.Clone(group.Skips)
	last := map[string]int{}
	for at, p := range group.Parts {
		if last[p.Name] = at; p.Kind == testcases.Action {
			skips = append(skips, p.Skips...)
		}
	}
	language := testcases.Language(in.file)
	for at, p := range group.Parts {
		own := &part{Part: p, scope: in, digest: digestOf(p.Words)}
		switch p.Kind {
		case testcases.Test, testcases.Group:
			// A later function or class of the same name takes the place of a test.
			replaced := last[p.Name] != at && p.Name != "" && (language == ".py" || language == ".rb" && strings.HasPrefix(p.Name, "test_"))
			own.Skips, own.Only, own.Hidden = slices.Concat(skips, p.Skips), p.Only || group.Only, p.Hidden || group.Hidden || replaced
			if p.Kind == testcases.Test {
				s.tests = append(s.tests, own)
				continue
			}
			inner := &scope{parent: in, file: in.file, path: in.path}
			if p.Name != "" {
				inner.path += p.Name + " > "
			}
			s.walk(own.Part, inner)
			// A class is a name too, which can take the place of an imported one.
			if language != ".py" || p.HasTests() {
				continue
			}
		case testcases.Action:
			in.actions, s.helpers = append(in.actions, own), append(s.helpers, own)
			continue
		case testcases.Definition:
			s.helpers = append(s.helpers, own)
		}
		if p.Name != "" {
			in.names[p.Name] = append(in.names[p.Name], own)
		}
	}
}

// lookUp gives the definitions or imports that a name stands for in a scope.
func (s *scope) lookUp(name string) []*part {
	for ; s != nil; s = s.parent {
		if found := s.names[name]; found != nil {
			return found
		}
	}
	return nil
}

// acting gives the actions of a scope and of those around it.
func (s *scope) acting() map[digest]bool {
	all := map[digest]bool{}
	for ; s != nil; s = s.parent {
		for _, action := range s.actions {
			all[action.digest] = true
		}
	}
	return all
}

func (p *part) label() string {
	name := p.Name
	if p.shared {
		name = p.scope.path + name
	}
	return strings.Join(strings.Fields(name), " ") + " (" + p.scope.file + ")"
}
