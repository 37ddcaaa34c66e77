package testdiff

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flowgate/flowgate/internal/testcases"
)

// helperCheck finds the files in which something outside the tests changed what
// the old tests do.
type helperCheck struct {
	changed map[string]bool
	// moved holds the names of helpers that went from their file and are unchanged in another.
	moved map[string]bool
	// testModules holds the names by which the changed test files can be imported.
	testModules map[string]bool
}

func changedHelpers(in Input, before, after *suite, tests []*test) []string {
	c := helperCheck{changed: map[string]bool{}, moved: map[string]bool{}, testModules: map[string]bool{}}
	for _, s := range after.scopes {
		if roleOf(s.file, in.TestFiles) == testCode {
			c.testModules[stemOf(s.file)] = true
		}
	}
	type key struct {
		file, scope string
		digest      digest
	}
	gone, came := pair(before.helpers, after.helpers, func(p *part) key { return key{p.scope.file, p.scope.path, p.digest} }, c.compareNames)
	gone, came = pair(gone, came, func(p *part) key { return key{file: p.scope.file, digest: p.digest} }, c.compareNames)
	// Several copies of a helper may become one.
	copies := map[digest]bool{}
	for _, p := range came {
		copies[p.digest] = true
	}
	for _, p := range gone {
		if copies[p.digest] {
			c.moved[p.Name] = true
		} else {
			c.changed[p.scope.file] = true
		}
	}
	_, came = pair(gone, came, func(p *part) digest { return p.digest }, c.compareNames)
	c.newInPackages(in, came)
	pair(before.scopes, after.scopes, func(s *scope) key { return key{file: s.file, scope: s.path} }, c.compareScopes)

	actedBefore := map[key]bool{}
	for _, p := range before.helpers {
		actedBefore[key{file: p.scope.file, digest: p.digest}] = true
	}
	compared := map[[2]*scope]bool{}
	for _, t := range tests {
		if t.before == nil || t.after == nil {
			continue
		}
		c.compareNames(t.before, t.after)
		was, now := t.before.scope, t.after.scope
		if compared[[2]*scope{was, now}] || isGo(now.file) {
			continue
		}
		compared[[2]*scope{was, now}] = true
		earlier, later := was.acting(), now.acting()
		differs := was.file == now.file && !maps.Equal(earlier, later)
		// A test that moves to another file takes the hooks there as it finds them.
		for action := range later {
			differs = differs || !earlier[action] && !actedBefore[key{file: now.file, digest: action}]
		}
		c.changed[now.file] = c.changed[now.file] || differs
	}
	return keep(slices.Collect(maps.Keys(c.changed)), func(file string) bool { return c.changed[file] })
}

func isGo(file string) bool { return path.Ext(file) == ".go" }

// newInPackages looks for what is new and acts on every file of its package: Go's
// TestMain and init, and the code in an __init__.py.
func (c helperCheck) newInPackages(in Input, came []*part) {
	var folders map[string]bool
	for _, p := range came {
		if p.Kind == testcases.Action && p.scope.parent == nil && path.Base(p.scope.file) == "__init__.py" {
			c.changed[p.scope.file] = true
		}
		if p.Kind != testcases.Action || !isGo(p.scope.file) {
			continue
		}
		if folders == nil {
			folders = map[string]bool{}
			for _, text := range slices.Concat(in.Was.Passed, in.Was.Failed) {
				folders[path.Base(strings.TrimSuffix(parseID(text).place, "::"))] = true
			}
		}
		// A module's own package need not be named like its folder.
		folder := path.Dir(p.scope.file)
		if len(folders) == 0 || folders[path.Base(folder)] || folder == "." || in.Before(p.scope.file).Exists || in.After(path.Join(folder, "go.mod")).Exists {
			c.changed[p.scope.file] = true
		}
	}
}

// compareScopes compares a file or class with itself, for the sake of tests in
// other files, which may use any name in it.
func (c helperCheck) compareScopes(was, now *scope) {
	if !was.hasTests && !isGo(now.file) && !maps.Equal(was.acting(), now.acting()) && (was.parent != nil || !collected(now.file)) {
		c.changed[now.file] = true
	}
	// Blocks with tests may share a title, and their names are compared test by test.
	if was.parent != nil && was.hasTests {
		return
	}
	for name, earlier := range was.names {
		if later := now.names[name]; later != nil && c.differ(earlier, later) && (earlier[0].Kind != testcases.Import || !was.hasTests) {
			c.changed[now.file] = true
		}
	}
}

// compareNames checks that the names which a test or helper goes on using still
// stand for the same things.
func (c helperCheck) compareNames(was, now *part) {
	file := now.scope.file
	if c.changed[file] {
		return
	}
	usedBefore := namesIn(was.Words)
	for name := range namesIn(now.Words) {
		later := now.scope.lookUp(name)
		if later == nil || !usedBefore[name] {
			continue
		}
		switch earlier := was.scope.lookUp(name); {
		case earlier != nil:
			c.changed[file] = c.differ(earlier, later)
		case isGo(file):
			// The name was in another file of the package, or the two would not compile.
		case later[0].Kind == testcases.Import:
			module := later[0].Words[0]
			c.changed[file] = was.scope.file == file && c.testModules[module[strings.LastIndexAny(module, "./")+1:]] && !c.moved[name]
		default:
			// It hides something built in, inherited or from a conftest.py.
			c.changed[file] = !c.moved[name]
		}
		if c.changed[file] {
			return
		}
	}
}

// differ reports whether a name that stood for some parts now stands for others.
func (c helperCheck) differ(earlier, later []*part) bool {
	if lastWins(later[0].scope.file) {
		earlier, later = earlier[len(earlier)-1:], later[len(later)-1:]
	}
	if earlier[0].Kind == testcases.Import != (later[0].Kind == testcases.Import) && c.moved[later[0].Name] {
		return false
	}
	// Elsewhere a further definition is an overload.
	gone, _ := pair(earlier, later, func(p *part) digest { return p.digest }, func(_, _ *part) {})
	return len(gone) > 0
}

// namesIn gives the words that may name something outside the code: not its own
// variables, nor the fields of other things.
func namesIn(words []string) map[string]bool {
	names, own := map[string]bool{}, map[string]bool{}
	words = slices.Concat([]string{"", ""}, words, []string{""})
	for at := 2; at < len(words)-1; at++ {
		switch word, before, after := words[at], words[at-1], words[at+1]; {
		case before == "." && words[at-2] != "self" && words[at-2] != "this":
		case before == "const" || before == "let" || before == "var" || before == "for" || before == "as" || before == "def" || after == ":=":
			own[word] = true
		case after != "=" && after != ":":
			names[word] = true
		case after == "=" && before != "(" && before != ",":
			own[word] = true
		}
	}
	maps.DeleteFunc(names, func(name string, _ bool) bool { return own[name] })
	return names
}
