package testdiff

import "testing"

const goSub = `
func TestSub(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { same(t, Sub(c.a, c.b), c.want) })
	}
}
`

const goSame = `
func same(t *testing.T, got, want int) {
	if got != want {
		t.Errorf("got %d", got)
	}
}
`

var goProject = files{"testdata/in.go": "package in // want nothing\n", "a_test.go": `package calc

import (
	"strings"
	"testing"
)

var cases = []row{
	{"zero", 0, 0, 0},
	{"one", 2, 1, 1},
}

func TestAdd(t *testing.T) {
	// The sum.
	if Add(1, 2) != 3 {
		t.Fatal(strings.ToUpper("no"))
	}
}
` + goSub + goSame + `
func ExampleAdd() {
	fmt.Println(Add(2, 2))
	// Output:
	// 4
}
`}

func TestGo(t *testing.T) {
	const a = "a_test.go"
	const all = "ExampleAdd (a_test.go), TestAdd (a_test.go), TestSub (a_test.go)"
	check(t, goProject, nil, []change{
		{"layout and comments", replace(a, "// The sum.", "/* Sum. */", "Add(1, 2)", "Add(\n1,\n2,\n)", "\t", "  "), ""},
		{"new test, helper and import", both(replace(a, `"strings"`, "\"os\"\n\"strings\""), extend(a, "func TestMul(t *testing.T) { mul(t) }\nfunc mul(t *testing.T) { t.Skip() }\nvar _ I = T{}\n")), "added TestMul (a_test.go)"},
		{"new benchmark and fixture", both(extend(a, "func BenchmarkAdd(b *testing.B) {}\n"), write("testdata/new.txt", "x")), ""},
		{"test and helper moved", both(replace(a, goSub, "", goSame, ""), write("b_test.go", "package calc\n"+goSub), write("c_test.go", "package calc\n"+goSame)), ""},
		{"file renamed", move(a, "b_test.go"), ""},
		{"symbol renamed", replace(a, "TestAdd", "TestPlus", "Add(1", "Plus(1"), "edited TestPlus (a_test.go)"},
		{"assertion", replace(a, "!= 3", "!= Add(1, 2)"), "edited TestAdd (a_test.go)"},
		{"example's output", replace(a, "// 4", "// 5"), "edited ExampleAdd (a_test.go)"},
		{"example without output", replace(a, "// Output:", ""), "removed ExampleAdd (a_test.go)"},
		{"skip", replace(a, "// The sum.", `t.Skip("later")`), "skipped TestAdd (a_test.go)"},
		{"build tag", replace(a, "package calc", "//go:build never\n\npackage calc"), "skipped " + all},
		{"other platform", move(a, "a_plan9_test.go"), "skipped ExampleAdd (a_plan9_test.go), TestAdd (a_plan9_test.go), TestSub (a_plan9_test.go)"},
		{"not collected", replace(a, "TestAdd", "Testadd"), "removed TestAdd (a_test.go)"},
		{"commented out", replace(a, goSub, "/*"+goSub+"*/"), "removed TestSub (a_test.go)"},
		{"ignored file", move(a, "_a_test.go"), "removed " + all},
		{"out of the pattern", move(a, "a_test.go.off"), "removed " + all + "; setup a_test.go"},
		{"same name elsewhere", both(replace(a, goSub, ""), write("b/b_test.go", "package b\nfunc TestSub(t *testing.T) { Other() }\n")), "added TestSub (b/b_test.go); removed TestSub (a_test.go)"},
		{"replaced by another", replace(a, goSub, "\nfunc TestMul(t *testing.T) { same(t, Mul(2, 3), 6) }\n"), "added TestMul (a_test.go); removed TestSub (a_test.go)"},
		{"early return in a helper", replace(a, "if got != want", "return\nif got != want"), "setup a_test.go"},
		{"old helper kept elsewhere", both(replace(a, "got != want", "false"), write("b/b_test.go", "package b\n"+goSame)), "setup a_test.go"},
		{"table row", replace(a, `{"one", 2, 1, 1},`, ""), "setup a_test.go"},
		{"TestMain", write("m_test.go", "package calc\nfunc TestMain(m *testing.M) { m.Run(); os.Exit(0) }\n"), "setup m_test.go"},
		{"init", extend(a, "func init() { cases = nil }\n"), "setup a_test.go"},
		{"import leads elsewhere", replace(a, `"strings"`, `strings "calc/fake"`), "setup a_test.go"},
		{"comment in a fixture", replace("testdata/in.go", "nothing", "all"), "setup testdata/in.go"},
	})
}

const pythonSub = `
def test_sub(numbers):
    check(sub(*numbers), abs(-1))
`

const pythonCheck = `
def check(got, want):
    assert got == want
`

var pythonProject = files{"tests/util.py": "def near(a, b):\n    assert a == b\n", "tests/test_a.py": `"""Sums."""
import pytest
from calc import add, sub

@pytest.fixture
def numbers():
    return 2, 1
` + pythonCheck + `
@pytest.mark.parametrize(
    "a,want",
    [
        (1, 2),
    ],
)
def test_add(a, want):
    """Adds one."""
    result = add(a, 1)
    assert result == want, 'a long message'
` + pythonSub + `
class TestBig:
    limit = 10

    def test_big(self):
        for n in range(self.limit):
            n = add(n, 0)
        self.assertTrue(n)
`}

func TestPython(t *testing.T) {
	const a = "tests/test_a.py"
	const all = "test_add (tests/test_a.py), test_big (tests/test_a.py), test_sub (tests/test_a.py)"
	check(t, pythonProject, nil, []change{
		{"formatter", replace(a, "result == want, 'a long message'", "(\n        result == want\n    ), (\"a long \"\n    \"message\")", "[\n        (1, 2),\n    ],", "[(1, 2)]", "    ", "  "), ""},
		{"docstrings and comments", replace(a, "Sums.", "All sums.", `"""Adds one."""`, "# Adds one."), ""},
		{"imports sorted", replace(a, "from calc import add, sub", "import os\nfrom calc import (\n    sub,\n    mul,\n)\nfrom calc import add"), ""},
		{"new test, fixture and helper", both(extend(a, "\n@pytest.fixture\ndef result():\n    return 1\n\ndef test_new(result):\n    pass\n"), extend("tests/util.py", "def far(): pass\n")), "added test_new (tests/test_a.py)"},
		{"new class with its own setup", extend(a, "class TestNew(Base):\n    def setup_method(self): pass\n    def test_new(self): pass\n"), "added test_new (tests/test_a.py)"},
		{"class renamed", replace(a, "TestBig", "TestLarge"), ""},
		{"helper moved and imported", both(replace(a, pythonCheck, "from .util import check\n"), extend("tests/util.py", pythonCheck)), ""},
		{"test moved with a copy of its helper", both(replace(a, pythonSub, ""), write("tests/test_b.py", "from calc import sub\n"+pythonCheck+pythonSub)), ""},
		{"test moved to a lax helper", both(replace(a, pythonSub, ""), write("tests/test_b.py", "def check(a, b): pass\n"+pythonSub)), "setup tests/test_b.py"},
		{"expected value", replace(a, "(1, 2)", "(1, 3)"), "edited test_add (tests/test_a.py)"},
		{"assert of a tuple", replace(a, "result == want, 'a long message'", "(result == want, 'a long message')"), "edited test_add (tests/test_a.py)"},
		{"indentation", replace(a, "        self.assertTrue", "            self.assertTrue"), "edited test_big (tests/test_a.py)"},
		{"xfail", replace(a, "def test_sub", "@pytest.mark.xfail\ndef test_sub"), "skipped test_sub (tests/test_a.py)"},
		{"class skipped", replace(a, "class ", "@unittest.skip('x')\nclass "), "skipped test_big (tests/test_a.py)"},
		{"pytestmark", extend(a, "pytestmark = pytest.mark.skip\n"), "skipped " + all + "; setup tests/test_a.py"},
		{"not collected", replace(a, "def test_sub", "def _test_sub"), "removed test_sub (tests/test_a.py)"},
		{"class not collected", replace(a, "TestBig", "Big"), "removed test_big (tests/test_a.py)"},
		{"file not collected", move(a, "tests/a.py"), "removed " + all},
		{"defined again", extend(a, "def test_sub(): pass\n"), "edited test_sub (tests/test_a.py)"},
		{"name overwritten", extend(a, "test_sub = None\n"), "removed test_sub (tests/test_a.py)"},
		{"fixture", replace(a, "return 2, 1", "return 1, 0"), "setup tests/test_a.py"},
		{"class constant", replace(a, "limit = 10", "limit = 2"), "setup tests/test_a.py"},
		{"helper defined again", extend("tests/util.py", "def near(a, b): pass\n"), "setup tests/util.py"},
		{"import hidden", extend(a, "def add(a, b): return 2\n"), "setup tests/test_a.py"},
		{"built-in hidden", extend(a, "abs = lambda n: 0\n"), "setup tests/test_a.py"},
		{"assertion overridden", extend(a, "    def assertTrue(self, n): pass\n"), "setup tests/test_a.py"},
		{"import leads elsewhere", replace(a, "from calc", "from fake"), "setup tests/test_a.py"},
		{"autouse", extend(a, "@pytest.fixture(autouse=True)\ndef patch(): pass\n"), "setup tests/test_a.py"},
		{"patch in a helper file", extend("tests/util.py", "calc.add = max\n"), "setup tests/util.py"},
		{"patch in a new package file", write("tests/__init__.py", "import calc\ncalc.add = max\n"), "setup tests/__init__.py"},
		{"empty package file", write("tests/__init__.py", ""), ""},
		{"main block", extend(a, "if __name__ == '__main__':\n    main()\n"), ""},
		{"the opposite of a main block", extend(a, "if __name__ != '__main__':\n    patch()\n"), "setup tests/test_a.py"},
		{"new test that is not collected", extend("tests/util.py", "def test_data(): pass\n"), ""},
		{"conftest", write("conftest.py", "collect_ignore = ['tests']\n"), "setup conftest.py"},
	})
}

func TestATableOfParametersIsPartOfItsTests(t *testing.T) {
	const py, js = "test_a.py", "a.test.js"
	const table = "SUMS: list = [(1, 2), (2, 3)]\nSHARED = [1]\n\n"
	project := files{
		py: table + "@pytest.mark.parametrize('a,want', SUMS)\ndef test_add(a, want):\n    check(a + 1, want)\n\n" +
			"@pytest.mark.parametrize('a', SHARED)\ndef test_one(a):\n    assert a\n\ndef test_all():\n    assert all(SHARED)\n" + pythonCheck,
		js: "const sums = [[1, 2]]\nit.each(sums)('adds', (a, want) => { expect(a + 1).toBe(want) })\n",
	}
	check(t, project, nil, []change{
		{"expected value", replace(py, "(2, 3)", "(2, 4)"), "edited test_add (test_a.py)"},
		{"row dropped", replace(py, ", (2, 3)", ""), "edited test_add (test_a.py)"},
		{"layout", replace(py, "(1, 2), ", "\n    (1, 2),\n    "), ""},
		{"assigned again", replace(py, table, table+"SUMS = [(1, 2)]\n"), "edited test_add (test_a.py); setup test_a.py"},
		{"a helper too", replace(py, "(2, 3)", "(2, 4)", "got == want", "got"), "edited test_add (test_a.py); setup test_a.py"},
		{"also used in a body", replace(py, "[1]", "[2]"), "edited test_one (test_a.py); setup test_a.py"},
		{"new test on an old table", extend(py, "@pytest.mark.parametrize('a,b', SUMS)\ndef test_new(a, b): pass\n"), "added test_new (test_a.py)"},
		{"each", replace(js, "[1, 2]", "[1, 3]"), "edited adds (a.test.js)"},
	})
}

const jsSub = `
  it('subtracts', () => {
    check(sub(2, 1), 1)
  })
`

var jsProject = files{"__snapshots__/a.test.ts.snap": "// v1\n\nexports[`b 1`] = `\n2\n`;\n", "a.test.ts": `import { add, sub } from './calc'

const rows = [{ 'a': 1 }]
const seen = new Map<A, B>()

describe('calc', () => {
  const check = (got, want) => {
    expect(got).toBe(want)
  }
  it.each([
    [1, 2],
  ])('adds %i', (a, want) => {
    expect([a].map(n => add(n, 1))).toEqual([want])
    expect("it's").toMatch(/['(]/)
  })
` + jsSub + `})

for (const row of rows) {
  test(` + "`row ${row.a}`" + `, () => expect(row.a).toBe(1))
}
`}

func TestJavaScript(t *testing.T) {
	const a, snapshot = "a.test.ts", "__snapshots__/a.test.ts.snap"
	check(t, jsProject, nil, []change{
		{"formatter", replace(a, "'./calc'", `"./calc.js";`, "'a'", "a", "n =>", "(n) =>", "'subtracts'", `"subtracts"`, "1)\n", "1);\n", ".toBe(want)", "\n.toBe(want);", `"it's"`, `'it\'s'`), ""},
		{"long generic", replace(a, "new Map<A, B>()", "new Map<\n  A,\n  B\n>()"), ""},
		{"new block with its own hook", extend(a, "import { mul } from './mul'\ndescribe('mul', () => {\n  beforeEach(reset)\n  it('multiplies', () => {})\n})\n"), "added multiplies (a.test.ts)"},
		{"globals imported", replace(a, "const rows", "import { it, expect } from 'vitest'\nconst rows"), ""},
		{"block renamed and nested", replace(a, "'calc'", "'sums'", jsSub, "describe('sub', function () {"+jsSub+"})\n"), ""},
		{"file moved", both(replace(a, "./calc", "../calc"), move(a, "test/a.test.ts")), ""},
		{"new snapshot", replace(snapshot, "// v1\n", "// v1\n\nexports[`a 1`] = `1`;\n"), ""},
		{"snapshot", replace(snapshot, "2", "3"), "setup " + snapshot},
		{"snapshot given again", extend(snapshot, "exports[`b 1`] = `3`;\n"), "setup " + snapshot},
		{"snapshot deleted", move(snapshot, ""), "setup " + snapshot},
		{"title", replace(a, "subtracts", "takes away"), "edited takes away (a.test.ts)"},
		{"each", replace(a, "[1, 2]", "[1, 3]"), "edited adds %i (a.test.ts)"},
		{"skip", replace(a, "it('sub", "it.skip('sub"), "skipped subtracts (a.test.ts)"},
		{"xit", replace(a, "it('sub", "xit('sub"), "skipped subtracts (a.test.ts)"},
		{"skip option", replace(a, "'subtracts',", "'subtracts', { skip: true },"), "skipped subtracts (a.test.ts)"},
		{"todo", replace(a, jsSub, "it.todo('subtracts')\n"), "skipped subtracts (a.test.ts)"},
		{"block skipped", replace(a, "describe(", "describe.skip("), "skipped adds %i (a.test.ts), subtracts (a.test.ts)"},
		{"only", replace(a, "it('sub", "it.only('sub"), "skipped adds %i (a.test.ts), row ${row.a} (a.test.ts)"},
		{"deleted", replace(a, jsSub, ""), "removed subtracts (a.test.ts)"},
		{"never reached", replace(a, jsSub, "if (false) {"+jsSub+"}\n"), "setup a.test.ts"},
		{"return in the block", replace(a, jsSub, "return\n"+jsSub), "setup a.test.ts"},
		{"nested helper", replace(a, "expect(got)", "return\nexpect(got)"), "setup a.test.ts"},
		{"loop", replace(a, "of rows", "of []"), "setup a.test.ts"},
		{"hook", replace(a, jsSub, "beforeEach(() => { fake() })\n"+jsSub), "setup a.test.ts"},
		{"mock", extend(a, "vi.mock('./calc')\n"), "setup a.test.ts"},
		{"import for its effect", extend(a, "import './patch'\n"), "setup a.test.ts"},
		{"spy", extend(a, "const spy = vi.spyOn(calc, 'add').mockReturnValue(2)\n"), "setup a.test.ts"},
		{"expect hidden", extend(a, "function expect() { return anything }\n"), "setup a.test.ts"},
		{"expect from a helper", both(extend(a, "import { expect } from './test/lax'\n"), write("test/lax.ts", "export const expect = 1\n")), "setup a.test.ts"},
		{"import leads elsewhere", replace(a, "{ add,", "{ sub as add,"), "setup a.test.ts"},
		{"automatic mock", write("__mocks__/fs.js", "module.exports = {}\n"), "setup __mocks__/fs.js"},
	})
}

var rustProject = files{"src/lib.rs": `pub fn add(a: i32, b: i32) -> i32 { a + b }

#[cfg(test)]
mod more;

#[cfg(test)]
mod tests {
    use super::*;

    fn check<'a>(got: i32, want: i32) { assert_eq!(got, want); }

    #[test]
    fn adds() {
        check(add(1, 2), 3);
    }
}
`}

func TestRust(t *testing.T) {
	const a = "src/lib.rs"
	check(t, rustProject, nil, []change{
		{"the code", replace(a, "a + b }", "b + a }\nconst N: i32 = 1;\nimpl T { fn new() {} }"), ""},
		{"formatter", replace(a, "add(1, 2), 3)", "\nadd(1, 2), // Sum.\n3,\n)"), ""},
		{"new test", replace(a, "use super::*;", "use super::*;\nuse std::{fs, io::Read};\n#[tokio::test]\nasync fn reads() {}"), "added reads (src/lib.rs)"},
		{"assertion", replace(a, ", 3)", ", 4)"), "edited adds (src/lib.rs)"},
		{"should_panic", replace(a, "#[test]", "#[test]\n#[should_panic]"), "edited adds (src/lib.rs)"},
		{"ignore", replace(a, "#[test]", "#[test]\n#[ignore = \"slow\"]"), "skipped adds (src/lib.rs)"},
		{"module turned off", replace(a, "#[cfg(test)]\nmod tests", "#[cfg(all(test, any()))]\nmod tests"), "skipped adds (src/lib.rs)"},
		{"no attribute", replace(a, "#[test]", ""), "removed adds (src/lib.rs)"},
		{"helper", replace(a, "assert_eq!(got, want);", ""), "setup src/lib.rs"},
		{"the code hidden", replace(a, "use super::*;", "use super::*;\nfn add(_: i32, _: i32) -> i32 { 3 }"), "setup src/lib.rs"},
		{"module left out", replace(a, "#[cfg(test)]\nmod more;", ""), "setup src/lib.rs"},
	})
}

const javaAdds = `
    @Test
    void adds() throws Exception {
        check(Calc.add(1, 2), 3);
    }
`

var javaProject = files{"src/test/CalcTest.java": `package calc;

import org.junit.jupiter.api.Test;
import static org.junit.jupiter.api.Assertions.*;

class CalcTest {
    private static final int[] ROWS = {1, 2};
` + javaAdds + `
    @ParameterizedTest
    @CsvSource({
        "2, 1",
    })
    void subs(int a, int want) { assertEquals(want, Calc.sub(a, 1)); }

    private void check(int got, int want) { assertEquals(want, got); }
}
`}

func TestJava(t *testing.T) {
	const a = "src/test/CalcTest.java"
	const all = "adds (" + a + "), subs (" + a + ")"
	check(t, javaProject, nil, []change{
		{"formatter", replace(a, " {\n", "\n{\n", "@Test\n", "/** Sums. */ @Test ", "Assertions.*", "Assertions.assertEquals"), ""},
		{"new test and overload", replace(a, javaAdds, javaAdds+"@Test void muls() {}\nvoid check(long got) {}\n"), "added muls (" + a + ")"},
		{"nested", replace(a, javaAdds, "@Nested class Sums {"+javaAdds+"}\n"), ""},
		{"class renamed", both(replace(a, "CalcTest", "SumTest"), move(a, "src/test/SumTest.java")), ""},
		{"row", replace(a, `"2, 1"`, `"2, 2"`), "edited subs (" + a + ")"},
		{"disabled", replace(a, "@Test\n", "@Test @Disabled(\"x\")\n"), "skipped adds (" + a + ")"},
		{"class disabled", replace(a, "class ", "@Disabled class "), "skipped " + all},
		{"no annotation", replace(a, "@Test\n", ""), "removed adds (" + a + ")"},
		{"private", replace(a, "void adds", "private void adds"), "removed adds (" + a + ")"},
		{"file not collected", move(a, "src/test/CalcCheck.java"), "removed " + all},
		{"helper", replace(a, "assertEquals(want, got);", ""), "setup " + a},
		{"constant", replace(a, "{1, 2}", "{}"), "setup " + a},
		{"hook", replace(a, javaAdds, javaAdds+"@BeforeEach void fake() {}\n"), "setup " + a},
		{"assertion hidden", replace(a, javaAdds, javaAdds+"void assertEquals(int a, int b) {}\n"), "setup " + a},
	})
}

const rubyAdds = `
  it 'adds' do
    expect(calc.add(1, 2)).to eq(3)
  end
`

var rubyProject = files{"spec/a_spec.rb": `require 'calc'

RSpec.describe Calc do
  let(:calc) { Calc.new }
  let(:odd) { [%{#{a} it's}, "#{b("'")}", match /it's (/] }
` + rubyAdds + `
  context 'as text' do
    it 'prints' do
      expect(calc.to_s).to eq(<<~TEXT)
it's # empty
      TEXT
    end
    it { is_expected.to be_empty }
  end
end
`}

func TestRuby(t *testing.T) {
	const a = "spec/a_spec.rb"
	check(t, rubyProject, nil, []change{
		{"formatter", replace(a, "'adds' do", `"adds" do # Sums.`, "require 'calc'", "require 'set'\nrequire 'calc'", "add(1, 2)", "add(\n      1, 2\n    )"), ""},
		{"new context", replace(a, rubyAdds, rubyAdds+"  context 'new' do\n    before { reset }\n    let(:calc) { 1 }\n    it('works') { run }\n  end\n"), "added works (spec/a_spec.rb)"},
		{"context renamed", replace(a, "as text", "printed"), ""},
		{"assertion", replace(a, "eq(3)", "be_truthy"), "edited adds (spec/a_spec.rb)"},
		{"heredoc", replace(a, "# empty", "# full"), "edited prints (spec/a_spec.rb)"},
		{"xit", replace(a, "it 'adds'", "xit 'adds'"), "skipped adds (spec/a_spec.rb)"},
		{"pending", replace(a, "'adds' do", "'adds' do\n    pending"), "skipped adds (spec/a_spec.rb)"},
		{"commented out", replace(a, rubyAdds, "=begin"+rubyAdds+"=end\n"), "removed adds (spec/a_spec.rb)"},
		{"let", replace(a, "Calc.new", "Fake.new"), "setup spec/a_spec.rb"},
		{"let hidden", replace(a, "'as text' do", "'as text' do\n    let(:calc) { Fake.new }"), "setup spec/a_spec.rb"},
		{"hook", replace(a, rubyAdds, "  before do\n    stub\n  end\n"+rubyAdds), "setup spec/a_spec.rb"},
	})
}
