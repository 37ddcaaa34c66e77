package testcases

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (r reader) inGo(s statement) []Part {
	c := s.rest
	switch keyword := c.at(0); {
	case keyword == "package":
		return nil
	case keyword == "func":
		return r.goFunction(c)
	case !among(keyword, "import var const type"):
		return r.one(Definition, "", s.all)
	}
	specs := []statement{{all: slices.Concat(s.all[:len(s.all)-len(c)], c[1:]), rest: c[1:]}}
	if c.at(1) == "(" {
		specs = r.statements(c.inside(1))
	}
	var parts []Part
	for _, spec := range specs {
		switch name := spec.rest.at(0); {
		case c.at(0) == "import":
			target := unquote(spec.rest.at(len(spec.rest) - 1))
			if isString(name) {
				name = path.Base(target)
			}
			if name != "_" && name != "." {
				parts = append(parts, imported(name, target))
			}
		case name == "_" && spec.rest.at(1) == "=", shadows(name):
			parts = append(parts, r.part(Action, name, spec.all))
		case name != "_":
			parts = append(parts, r.part(Definition, name, spec.all))
		}
	}
	return parts
}

func (r reader) goFunction(c code) []Part {
	at, receiver := 1, ""
	if c.at(1) == "(" {
		own := c.inside(1)
		at, receiver = c.after(1), own.at(own.find("[")-1)+"."
	}
	name := c.at(at)
	body := c.inside(c.find("{"))
	switch {
	case receiver == "" && (among(name, "init TestMain") || shadows(name)), receiver != "" && begins(name, "Setup TearDown BeforeTest AfterTest"):
		return r.one(Action, name, c)
	case goPrefix(name, "Benchmark"):
		return nil
	case goPrefix(name, "Test"), goPrefix(name, "Fuzz"):
		return []Part{r.test(name, c, body)}
	case goPrefix(name, "Example") && receiver == "":
		// An example that names no output is compiled, but not run.
		if slices.ContainsFunc(body, func(l lexeme) bool { return strings.HasPrefix(l.text, "//") }) {
			return []Part{r.test(name, c, body)}
		}
		return nil
	}
	return r.one(Definition, receiver+name, c)
}

// goPrefix is go test's rule for names: TestAdd and Test_add count, Testadd does not.
func goPrefix(name, prefix string) bool {
	rest, found := strings.CutPrefix(name, prefix)
	first, _ := utf8.DecodeRuneInString(rest)
	return found && !unicode.IsLower(first)
}

// shadows reports whether a name would change what Go's own means in the whole package.
func shadows(name string) bool { return among(name, "len cap panic recover true false nil") }
