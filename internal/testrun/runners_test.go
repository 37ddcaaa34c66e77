package testrun

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine/world"
)

func goTests(body string) string { return "package calc\n\nimport \"testing\"\n\n" + body }

func TestGo(t *testing.T) {
	mixed := files{"calc_test.go": goTests(`func TestAdd(t *testing.T) { t.Run("two and (two)", func(*testing.T) {}) }
func TestAddAll(t *testing.T) { t.Error("got 3, want 4") }
func TestLater(t *testing.T) { t.Skip() }`)}
	add := ids("calc::TestAdd", "calc::TestAdd/two_and_(two)")
	brokenBeside := files{"calc_test.go": goTests("func TestAdd(*testing.T) {}"), "b/b_test.go": goTests("func TestSub(*testing.T) { Sub() }")}
	try(t, files{"go.mod": "module calc\n\ngo 1.22\n"}, nil, []trial{
		{title: "mixed", files: mixed, want: want{"failed", add, ids("calc::TestAddAll"), ids("calc::TestLater"), "got 3, want 4"}},
		{title: "bare name", files: mixed, name: "TestAdd", want: want{status: "passed", passed: add}},
		{title: "id", files: mixed, name: add[1], want: want{status: "passed", passed: add[1:]}},
		{title: "no such subtest", files: mixed, name: "TestAdd/nope", want: want{status: "empty", says: "No test is named"}},
		{title: "no such subtest in the line", files: mixed, line: "go test -run '^TestAdd$/nope' .", want: want{status: "empty"}},
		{title: "only skipped", files: mixed, name: "TestLater", want: want{status: "empty", skipped: ids("calc::TestLater")}},
		{title: "exit code masked", files: mixed, line: "go test -run All ./... 2>&1 | tee log", want: want{status: "failed", failed: ids("calc::TestAddAll")}},
		{title: "every subtest skipped", files: files{"a_test.go": goTests(`func TestA(t *testing.T) { t.Run("x", func(t *testing.T) { t.Skip() }) }`)},
			want: want{status: "empty", skipped: ids("calc::TestA", "calc::TestA/x")}},
		{title: "no test files", files: files{"calc.go": "package calc"}, want: want{status: "empty"}},
		{title: "no packages", want: want{status: "empty"}},
		{title: "broken beside passing", files: brokenBeside, want: want{status: "broken", passed: ids("calc::TestAdd"), says: "undefined: Sub"}},
		{title: "id beside broken", files: brokenBeside, name: "calc::TestAdd", want: want{status: "passed", passed: ids("calc::TestAdd")}},
		{title: "syntax error", files: files{"a_test.go": "package calc\nfunc ("}, want: want{status: "broken", says: "a_test.go:2"}},
		{title: "test ends the process", files: files{"a_test.go": "package calc\nimport (\"log\"; \"testing\")\nfunc TestA(*testing.T) { log.Fatal(\"gave up\") }"},
			want: want{status: "failed", failed: ids("calc::TestA"), says: "gave up"}},
		{title: "panic at start", files: files{"a_test.go": goTests("func init() { panic(1) }\nfunc TestA(*testing.T) {}")}, want: want{status: "broken"}},
	})
}

func TestGoDoesNotAnswerFromItsCache(t *testing.T) {
	t.Parallel()
	root := project(t, files{"go.mod": "module calc\n", "check.sh": "exit 0", "a_test.go": `package calc
import ("os/exec"; "testing")
func TestScript(t *testing.T) { if exec.Command("sh", "check.sh").Run() != nil { t.Fail() } }`})
	want{status: "passed", passed: ids("calc::TestScript")}.check(t, root, "")
	write(t, root, files{"check.sh": "exit 1"})
	want{status: "failed", failed: ids("calc::TestScript")}.check(t, root, "")
}

func TestPytest(t *testing.T) {
	need(t, "pytest --version")
	mixed := files{"tests/test_calc.py": `import pytest, calc
class TestSum:
    @pytest.mark.parametrize("n", ["a.b"])
    def test_add(self, n): assert calc.add(1, 1) == 2
def test_add_all(): assert calc.add(1, 2) == 4
@pytest.mark.skip
def test_later(): pass
`}
	add := ids("tests/test_calc.py::TestSum::test_add[a.b]")
	later := ids("tests/test_calc.py::test_later")
	try(t, files{"pytest.ini": "[pytest]\npythonpath = .\n", "calc.py": "def add(a, b): return a + b\n"}, nil, []trial{
		{title: "mixed", files: mixed, want: want{"failed", add, ids("tests/test_calc.py::test_add_all"), later, "assert 3 == 4"}},
		{title: "bare name", files: mixed, name: "test_add", want: want{status: "passed", passed: add}},
		{title: "id", files: mixed, name: add[0], want: want{status: "passed", passed: add}},
		{title: "no such name", files: mixed, name: "test_nope", want: want{status: "empty"}},
		{title: "no such node", files: mixed, line: `pytest "tests/test_calc.py::test_nope"`, want: want{status: "empty"}},
		{title: "only skipped, from a subfolder", files: mixed, line: "cd tests && env A=1 pytest -q -k later", want: want{status: "empty", skipped: later}},
		{title: "no tests", want: want{status: "empty"}},
		{title: "broken beside passing", files: files{"test_a.py": "from calc import sub", "test_b.py": "def test_b(): pass"},
			want: want{status: "broken", passed: ids("test_b.py::test_b"), says: "ImportError"}},
		{title: "broken conftest", files: files{"conftest.py": "def (", "test_b.py": "def test_b(): pass"}, want: want{status: "broken"}},
		{title: "not installed", line: "python3 -I -S -m pytest", want: want{status: "no_runner"}},
	})
}

func TestUnittest(t *testing.T) {
	need(t, "python3 -m unittest --help")
	mixed := files{"test_calc.py": `import unittest
class T(unittest.TestCase):
    def test_add(self):
        """Adds, and talks."""
        print("FAILED\nERROR: just talk", end="")
    def test_add_all(self):
        with self.subTest(n=1): self.assertEqual(3, 4)
    @unittest.skip("later")
    def test_later(self): pass
`}
	add := ids("test_calc.T.test_add")
	try(t, nil, nil, []trial{
		{title: "mixed", files: mixed, want: want{"failed", add, ids("test_calc.T.test_add_all"), ids("test_calc.T.test_later"), "3 != 4"}},
		{title: "id", files: mixed, name: add[0], want: want{status: "passed", passed: add}},
		{title: "no such name", files: mixed, name: "test_nope", want: want{status: "empty"}},
		{title: "no such dotted name", files: mixed, line: "python3 -m unittest test_calc.T.test_nope", want: want{status: "empty"}},
		{title: "folder that is no package", files: files{"tests/test_calc.py": mixed["test_calc.py"]}, name: "test_add", want: want{status: "passed", passed: add}},
		{title: "no tests", line: "python3 -m unittest", want: want{status: "empty"}},
		{title: "broken", files: files{"test_a.py": "import nothing_here"}, line: "python3 -m unittest", want: want{status: "broken", says: "nothing_here"}},
	})
}

func TestPythonDoesNotRunStaleBytecode(t *testing.T) {
	need(t, "python3 -m unittest --help")
	t.Setenv("PYTHONDONTWRITEBYTECODE", "")
	root := project(t, files{"test_calc.py": "import unittest, calc\nclass T(unittest.TestCase):\n  def test_n(self): assert calc.n == 1\n"})
	for _, step := range []struct {
		source string
		want
	}{
		{"n = 1", want{status: "passed", passed: ids("test_calc.T.test_n")}},
		{"n = 2", want{status: "failed", failed: ids("test_calc.T.test_n")}},
	} {
		write(t, root, files{"calc.py": step.source})
		if err := os.Chtimes(filepath.Join(root, "calc.py"), time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
		step.check(t, root, "")
	}
}

func script(line string) files { return files{"package.json": `{"scripts": {"test": "` + line + `"}}`} }

// jsTrials are alike for the three runners, given the line that imports one.
func jsTrials(runner, imports string) []trial {
	mixed := files{"calc.test.js": imports + `
describe("calc", () => {
  it("adds (1+1)", () => {});
  it("adds all", () => { throw new Error("got 3, want 4") });
  it.skip("later", () => {});
});`}
	add, all, later := ids("calc.test.js::calc > adds (1+1)"), ids("calc.test.js::calc > adds all"), ids("calc.test.js::calc > later")
	return []trial{
		{title: "mixed", files: mixed, want: want{"failed", add, all, later, "got 3, want 4"}},
		{title: "id", files: mixed, line: runner, name: add[0], want: want{status: "passed", passed: add}},
		{title: "bare name", files: mixed, line: runner, name: "adds all", want: want{status: "failed", failed: all}},
		{title: "no such name", files: mixed, line: runner, name: "adds'; touch x; '", want: want{status: "empty"}},
		{title: "no tests", line: runner, want: want{status: "empty"}},
		{title: "empty file", files: files{"a.test.js": ""}, line: runner, want: want{status: "empty"}},
		{title: "broken beside passing", files: files{"a.test.js": "function (", "b.test.js": imports + `it("b", () => {})`}, line: runner,
			want: want{status: "broken", passed: ids("b.test.js::b")}},
	}
}

func TestNode(t *testing.T) {
	need(t, "npm --version")
	const imports = `const { describe, it, test } = require("node:test");`
	passing := imports + `test("a", () => {})`
	try(t, script("node --test"), nil, append(jsTrials("node --test", imports), []trial{
		{title: "support file and failing todo", files: files{"test/help.js": "", "a.test.js": imports + `test.todo("a", () => { throw 1 })`},
			want: want{status: "empty", skipped: ids("a.test.js::a")}},
		{title: "subtest", files: files{"a.test.js": imports + `test("a", async (t) => { await t.test("b", () => {}) })`}, name: "a.test.js::a > b",
			want: want{status: "passed", passed: ids("a.test.js::a > b")}},
		{title: "own reporter", files: files{"a.test.js": passing}, line: "node --test --test-reporter tap a.test.js",
			want: want{status: "passed", passed: ids("a.test.js::a"), says: "# pass 1"}},
		{title: "scripts within scripts", files: files{"x/a.js": passing + `;require("../made.js")`, "package.json": `{"scripts": {
			"pretest": "echo > made.js", "test": "npm run -s unit && echo linted", "unit": "node --test x/a.js # the quick ones"}}`},
			want: want{status: "passed", passed: ids("x/a.js::a"), says: "linted"}},
		{title: "a later step fails", files: files{"a.test.js": passing}, line: "npm test && exit 3",
			want: want{status: "broken", passed: ids("a.test.js::a"), says: "exited with code 3"}},
		{title: "placeholder", files: script(`echo \"Error: no test specified\" && exit 1`), line: "npm test", want: want{status: "no_runner", says: "no test script"}},
		{title: "no script", files: files{"package.json": "{}"}, line: "npm test --if-present", want: want{status: "no_runner"}},
		{title: "unknown runner", files: script("exit 1"), want: want{status: "failed"}},
		{title: "runner not installed", files: script("./node_modules/.bin/jest"), want: want{status: "no_runner"}},
	}...))
}

// withTools gives a project the packages that .ci/install-runners installs.
func withTools(t *testing.T, tool string) func(*testing.T, string) {
	need(t, `test -x "$FLOWGATE_TEST_TOOLS/node_modules/.bin/`+tool+`"`)
	return func(t *testing.T, root string) {
		if err := os.Symlink(filepath.Join(os.Getenv("FLOWGATE_TEST_TOOLS"), "node_modules"), filepath.Join(root, "node_modules")); err != nil {
			t.Fatal(err)
		}
	}
}

func TestVitest(t *testing.T) {
	try(t, script("vitest --watch"), withTools(t, "vitest"), jsTrials("node_modules/.bin/vitest", `import { describe, it } from "vitest";`))
}

func TestJest(t *testing.T) {
	try(t, script("jest --watchAll"), withTools(t, "jest"), jsTrials("npx jest", ""))
}

func TestPnpmAndYarn(t *testing.T) {
	for manager, lock := range map[string]string{"pnpm": "pnpm-lock.yaml", "yarn": "yarn.lock"} {
		t.Run(manager, func(t *testing.T) {
			withTools(t, manager)
			t.Setenv("PATH", os.Getenv("FLOWGATE_TEST_TOOLS")+"/node_modules/.bin:"+os.Getenv("PATH"))
			root := project(t, script("jest"), files{lock: "", "a.test.js": `it("a b", () => {}); it("c", () => { throw 1 })`})
			want{status: "passed", passed: ids("a.test.js::a b")}.check(t, root, "a b")
		})
	}
}

func TestNpxNeverFetchesARunner(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	want{status: "no_runner", says: "vitest is not installed"}.check(t, project(t), "", world.Command{Run: "npx vitest run"})
}

func TestCargo(t *testing.T) {
	need(t, "cargo --version")
	mixed := files{"tests/outer.rs": "#[test] fn outer() {}", "src/lib.rs": "/// ```\n/// assert!(true);\n/// ```\npub fn add() {}\n" + `
#[cfg(test)] mod tests {
    #[test] fn adds() { print!("test fake ... ok\n") }
    #[test] fn adds_all() { println!("test fake ... ok"); assert_eq!(3, 4, "got 3") }
    #[test] #[should_panic] fn panics() { panic!() }
    #[test] #[ignore = "soon"] fn later() {}
}`}
	everything := want{"failed", ids("calc::doc::add", "calc::tests::adds", "calc::tests::panics", "outer::outer"),
		ids("calc::tests::adds_all"), ids("calc::tests::later"), "got 3"}
	try(t, files{"Cargo.toml": "[package]\nname = \"calc\"\nversion = \"0.1.0\"\nedition = \"2021\"\n", "src/lib.rs": ""}, nil, []trial{
		{title: "mixed", files: mixed, line: "cargo test -q", want: everything},
		{title: "id", files: mixed, name: "calc::tests::adds", want: want{status: "passed", passed: ids("calc::tests::adds")}},
		{title: "talking tests", files: files{"src/lib.rs": `#[test] fn a() { print!("hm") } #[test] fn b() { print!("ok\n!"); panic!() }`},
			line: "cargo test -- --nocapture --test-threads=1", want: want{status: "failed", passed: ids("calc::a"), failed: ids("calc::b")}},
		{title: "no tests", want: want{status: "empty"}},
		{title: "broken", files: files{"src/lib.rs": "#[test] fn a() { sub() }"}, want: want{status: "broken", says: "E0425"}},
	})
}

func TestRSpec(t *testing.T) {
	need(t, "rspec --version")
	mixed := files{"spec/calc_spec.rb": `describe "calc" do
  it("adds") {}
  it("adds all") { expect(3).to eq(4) }
  xit("later") {}
end`}
	add := ids("spec/calc_spec.rb::calc > adds")
	try(t, files{".rspec": ""}, nil, []trial{
		{title: "mixed", files: mixed, want: want{"failed", add, ids("spec/calc_spec.rb::calc > adds all"), ids("spec/calc_spec.rb::calc > later"), "got: 3"}},
		{title: "id", files: mixed, name: add[0], want: want{status: "passed", passed: add}},
		{title: "name as printed", files: mixed, name: "calc adds", want: want{status: "passed", passed: add}},
		{title: "no such name", files: mixed, name: "nope", want: want{status: "empty"}},
		{title: "no tests", want: want{status: "empty"}},
		{title: "broken", files: files{"spec/a_spec.rb": "describe Missing do end"}, want: want{status: "broken", says: "Missing"}},
	})
}

// TestMaven runs offline, on the plugins that Debian packages.
func TestMaven(t *testing.T) {
	need(t, "mvn --version && ls /usr/share/maven-repo/org/apache/maven/plugins/maven-surefire-plugin /usr/share/maven-repo/junit")
	t.Parallel()
	var plugins string
	for _, name := range []string{"resources", "compiler", "surefire"} {
		versions, _ := filepath.Glob("/usr/share/maven-repo/org/apache/maven/plugins/maven-" + name + "-plugin/[0-9]*")
		if len(versions) == 0 {
			t.Skipf("Debian's maven-%s-plugin is not installed", name)
		}
		plugins += "<plugin><artifactId>maven-" + name + "-plugin</artifactId><version>" + filepath.Base(versions[0]) + "</version></plugin>"
	}
	const source = "src/test/java/calc/CalcTest.java"
	root := project(t, files{"pom.xml": `<project><modelVersion>4.0.0</modelVersion>
<groupId>calc</groupId><artifactId>calc</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
<build><plugins>` + plugins + `</plugins></build></project>`, source: `package calc;
import org.junit.*;
public class CalcTest {
  @Test public void adds() {}
  @Test public void addsAll() { Assert.assertEquals(4, 3); }
  @Test @Ignore public void later() {}
}`})
	mvn := world.Command{Run: "MAVEN_OPTS='-XX:TieredStopAtLevel=1 -Djdk.net.hosts.file=/dev/null' mvn --offline -Dmaven.repo.local=/usr/share/maven-repo -DforkCount=0 test"}
	add := ids("calc.CalcTest#adds")
	want{"failed", add, ids("calc.CalcTest#addsAll"), ids("calc.CalcTest#later"), "expected:<4>"}.check(t, root, "", mvn)
	want{status: "passed", passed: add}.check(t, root, "adds", mvn)
	want{status: "empty"}.check(t, root, "calc.CalcTest#nope", mvn)
	write(t, root, files{source: "class {"})
	want{status: "broken", says: "CalcTest.java"}.check(t, root, "", mvn)
}
