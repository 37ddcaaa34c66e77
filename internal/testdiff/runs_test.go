package testdiff

import (
	"testing"

	"github.com/flowgate/flowgate/engine/world"
)

func TestRunnersLists(t *testing.T) {
	nothing := both()
	withStatus := func(status string, r world.TestResult) world.TestResult { r.Status = status; return r }
	goRan := result("m::TestAdd", "m::TestSub", "m::TestSub/one", "m::TestSub/zero")
	const py = "tests/test_a.py"
	for _, c := range []struct {
		name     string
		project  files
		edit     edit
		was, now world.TestResult
		others   string
		want     string
	}{
		{"gone with no edit", nil, nothing, goRan, result("m::TestAdd"), "", "removed m::TestSub"},
		{"subtest gone", nil, nothing, goRan, result("m::TestAdd", "m::TestSub", "m::TestSub/one"), "", "removed m::TestSub/zero"},
		{"subtest renamed by data", nil, nothing, result("m::TestA/1"), result("m::TestA/2", "m::TestA/3"), "", ""},
		{"title made from data", nil, nothing, result("a.test.js::is 1"), result("a.test.js::is 2"), "", ""},
		{"skipped at run time", nil, nothing, goRan, result("~m::TestAdd", "m::TestSub", "m::TestSub/one", "~m::TestSub/zero"), "", "skipped m::TestAdd, m::TestSub/zero"},
		{"skipped all along", nil, nothing, result("m::TestA", "~m::TestB"), result("m::TestA"), "", ""},
		{"nothing ran", nil, nothing, result("m::TestA"), world.TestResult{Status: "empty"}, "", "removed m::TestA"},
		{"broken", nil, nothing, goRan, world.TestResult{Status: "broken"}, "", ""},
		{"timeout", nil, nothing, goRan, withStatus("timeout", result("m::TestAdd")), "", ""},
		{"a panic ends the package", nil, nothing, goRan, result("!m::TestAdd"), "", "broke m::TestAdd"},
		{"broken before", nil, nothing, withStatus("broken", result("m::TestAdd")), goRan, "", ""},
		{"new ids count once", nil, nothing, result("m::TestAdd"), goRan, "", "added m::TestSub"},
		{"one name in two files", nil, nothing, result("a.py::test_a", "b.py::test_a"), result("b.py::test_a"), "", "removed a.py::test_a"},
		{"doc test renamed", nil, nothing, result("c::doc::add"), result("c::doc::plus"), "", "edited c::doc::plus"},
		{"a teammate's removal", nil, nothing, result("m::TestA", "m/x::TestB"), result("m::TestA", "m/x::TestC"), "x/b_test.go", ""},
		{"a teammate's removal in the root", nil, nothing, result("m::TestA", "m/x::TestB"), result("m/x::TestB"), "a_test.go", ""},
		{"a teammate's other test", nil, nothing, result("m::TestA", "m/x::TestB"), result("m::TestA"), "a_test.go", "removed m/x::TestB"},
		{"a teammate's setting", nil, nothing, result("a.py::test_a"), result("~a.py::test_a"), "pytest.ini", ""},
		{"a teammate's source", nil, nothing, result("a.py::test_a"), result("~a.py::test_a"), "calc.py", "skipped a.py::test_a"},
		{"removed by both signs", goProject, replace("a_test.go", goSub, ""), goRan, result("m::TestAdd"), "", "removed TestSub (a_test.go)"},
		{"its name lives on in another package", goProject, replace("a_test.go", goSub, ""), result("m::TestSub", "m/x::TestSub"), result("m/x::TestSub"), "", "removed TestSub (a_test.go)"},
		{"removed while broken", goProject, replace("a_test.go", goSub, ""), goRan, world.TestResult{Status: "broken"}, "", "removed TestSub (a_test.go)"},
		{"added with subtests", goProject, extend("a_test.go", "func TestNew(t *testing.T) {}\n"), result("m::TestAdd"), result("m::TestAdd", "m::TestNew/a", "m::TestNew/b"), "", "added TestNew (a_test.go)"},
		{"renamed", goProject, replace("a_test.go", "TestAdd", "TestPlus"), result("m::TestAdd"), result("m::TestPlus"), "", "edited TestPlus (a_test.go)"},
		{"skipped through a helper", goProject, replace("a_test.go", "// The sum.", "later(t)"), result("m::TestAdd"), result("~m::TestAdd"), "", "skipped TestAdd (a_test.go)"},
		{"moved where nothing runs", goProject, move("a_test.go", "x/a_test.go"), result("m::TestAdd", "m::TestZ"), result("m::TestZ"), "", "removed TestAdd (a_test.go)"},
		{"parameter", pythonProject, replace(py, "(1, 2)", "(1, 3)"), result("!" + py + "::test_add[1-2]"), result(py + "::test_add[1-3]"), "", "mended " + py + "::test_add[1-3]; edited test_add (" + py + ")"},
		{"failing and moved", pythonProject, move(py, "tests/test_b.py"), result("!" + py + "::test_sub"), result("!tests/test_b.py::test_sub"), "", "still tests/test_b.py::test_sub"},
		{"unittest", pythonProject, replace(py, "test_big", "test_large"), result("tests.test_a.TestBig.test_big"), result("tests.test_a.TestBig.test_large"), "", "edited test_large (" + py + ")"},
		{"each title", jsProject, replace("a.test.ts", "[1, 2]", "[5, 6]"), result("a.test.ts::calc > adds 1"), result("a.test.ts::calc > adds 5"), "", "edited adds %i (a.test.ts)"},
		{"cargo", rustProject, replace("src/lib.rs", "adds", "sums"), result("c::tests::adds"), result("c::tests::sums"), "", "edited sums (src/lib.rs)"},
		{"maven", javaProject, replace("src/test/CalcTest.java", `"2, 1",`, ""), result("calc.CalcTest#subs(int)[1]", "calc.CalcTest#subs(int)[2]"), result("calc.CalcTest#subs(int)[1]"), "", "edited subs (src/test/CalcTest.java)"},
	} {
		check(t, c.project, func(in *Input) {
			if in.Was, in.Now = c.was, c.now; c.others != "" {
				in.Others = []string{c.others}
			}
		}, []change{{c.name, c.edit, c.want}})
	}
}
