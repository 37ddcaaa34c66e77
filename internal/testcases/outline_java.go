package testcases

import (
	"slices"
	"strings"
)

// inJava reads Kotlin and C# too.
func (r reader) inJava(s statement) []Part {
	c := s.rest
	head := c[:c.find("( = { =>")]
	block := c.inside(c.find("{"))
	if keyword := head.find("class interface object namespace"); keyword < len(head) && c.has("{") {
		class := r.class(c.at(keyword+1), s, block, c[:c.find("{")].from(keyword+2), "Nested DisplayName SuppressWarnings TestClass TestFixture")
		inner := r.extension == ".java" && r.depth > 0 && !head.has("static") && !s.attribute("Nested")
		class.Hidden = inner || head.has("abstract private")
		return []Part{class}
	}
	name := unquote(head.at(head.find(": by") - 1))
	isTest := slices.ContainsFunc(s.attributes, func(a code) bool {
		name := attributeName(a)
		return strings.HasSuffix(name, "Test") && !begins(name, "Before After") || among(name, "TestFactory TestTemplate TestCase TestMethod Fact Theory")
	})
	switch {
	case among(c.at(0), "package namespace using"), c.at(0) == "import" && c.has("*"):
		return nil
	case c.at(0) == "import":
		return []Part{imported(name, c[1:].joined())}
	case isTest:
		test := r.test(name, s.all, block)
		test.Hidden = head.has("private static")
		return []Part{test}
	case among(name, " static init"), s.attribute("Before After Rule ClassRule RegisterExtension MockBean MockitoBean SetUp TearDown TestInitialize"):
		return r.one(Action, name, s.all)
	}
	return r.one(Definition, name, s.all)
}
