package testcases

import (
	"path"
	"slices"
	"strings"
)

func (r reader) inPython(s statement) []Part {
	c := s.rest.without("async")
	name, block := c.at(1), c.from(c.find(":")+1)
	if block.at(0) == indented {
		block = block.inside(0)
	}
	switch keyword := c.at(0); {
	case keyword == "def" && strings.HasPrefix(name, "test") && !s.attribute("fixture"):
		return []Part{r.test(name, s.all, block)}
	case keyword == "def":
		autouse := slices.ContainsFunc(s.attributes, func(a code) bool { return strings.Contains(a.joined(), "autouse=True") })
		if autouse || begins(name, "setUp tearDown asyncSetUp asyncTearDown pytest_ __") || among(name, pythonHooks) {
			return r.one(Action, name, s.all)
		}
		return r.one(Definition, name, s.all)
	case keyword == "class":
		var bases code
		if c.at(2) == "(" {
			bases = c.inside(2)
		}
		hidden := !strings.HasPrefix(name, "Test") && among(bases.joined(), " object")
		if among(bases.joined(), "object TestCase unittest.TestCase") {
			bases = nil
		}
		class := r.class(name, s, block, bases, "final")
		class.Hidden = hidden
		return []Part{class}
	case keyword == "import", keyword == "from" && !c.has("*"):
		return r.pythonImports(c)
	case keyword == "pass", len(r.words(c)) == 0:
		return nil
	case keyword == "if" && !c.has("else elif") && among(c[1:c.find(":")].joined(), `__name__=="__main__" TYPE_CHECKING t.TYPE_CHECKING typing.TYPE_CHECKING`):
		// Such a block does not run under a test runner.
		return nil
	case among(name, "= : ,") && isName(keyword) && keyword != "try":
		if among(keyword, "pytestmark pytest_plugins __test__ collect_ignore collect_ignore_glob") {
			return r.one(Action, keyword, c)
		}
		return r.one(Definition, keyword, c)
	}
	return r.around(Action, "", c)
}

const pythonHooks = "setup teardown setup_method teardown_method setup_class teardown_class setup_function teardown_function setup_module teardown_module load_tests"

func (r reader) pythonImports(c code) []Part {
	at := c.find("import")
	module, names := c[min(1, at):at].joined(), c.from(at+1)
	if rest := strings.TrimLeft(module, "."); rest != module {
		// A relative import means the same from another folder, if it leads to the same file.
		module = strings.ReplaceAll(path.Join(r.file, strings.Repeat("../", len(module)-len(rest)), rest), "/", ".")
	}
	if names.at(0) == "(" {
		names = names.inside(0)
	}
	var parts []Part
	for _, item := range names.items() {
		name, target := item.at(0), item.at(0)
		if as := item.find("as"); as < len(item) {
			name, target = item.at(as+1), item[:as].joined()
		}
		parts = append(parts, imported(name, module, target))
	}
	return parts
}
