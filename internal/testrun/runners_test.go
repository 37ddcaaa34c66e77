package testrun

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/flowgate/flowgate/engine/world"
	"github.com/flowgate/flowgate/internal/testsize"
)

func goTests(body string) string { return "package calc\n\nimport \"testing\"\n\n" + body }

func TestGo(t *testing.T) {
	testsize.OnlyFull(t, "it links twenty test programs, and TestEveryRunner has the main outcomes")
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
		{title: "every subtest skipped, with a slash", files: files{"a_test.go": goTests(`func TestA(t *testing.T) { t.Run("GET /users", func(t *testing.T) { t.Skip() }) }`)},
			want: want{status: "empty", skipped: ids("calc::TestA", "calc::TestA/GET_/users")}},
		{title: "TestMain fails afterwards", files: files{"a_test.go": goTests("func TestA(*testing.T) {}\nfunc TestMain(m *testing.M) { m.Run(); panic(`leak`) }")},
			name: "calc::TestA", want: want{status: "broken", passed: ids("calc::TestA"), says: "leak"}},
		{title: "the parent fails afterwards", files: files{"a_test.go": goTests(`func TestA(t *testing.T) { t.Cleanup(t.Fail); t.Run("x", func(*testing.T) {}) }`)},
			name: "calc::TestA/x", want: want{status: "broken", passed: ids("calc::TestA/x")}},
		{title: "a package", files: mixed, name: "calc", line: "go test -failfast 2>/dev/null", want: want{"failed", add, ids("calc::TestAddAll"), ids("calc::TestLater"), ""}},
		{title: "amid a pipeline", files: mixed, line: "yes | go test -run All | tee log | grep -c ok", want: want{status: "failed", failed: ids("calc::TestAddAll")}},
		{title: "piped to a program that we do not know", files: mixed, line: "go test | sed s/a/b/", want: want{status: "failed"}},
		{title: "verbose, with half a line printed", files: files{"a_test.go": goTests(`func TestA(*testing.T) { print("half") }`)},
			line: "go test -v ./...", want: want{status: "passed", passed: ids("calc::TestA")}},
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
		{title: "a test ends the run with code 0", files: files{"test_a.py": "import pytest\ndef test_a(): pass\ndef test_b(): pytest.exit('bye', 0)\ndef test_c(): assert 0"},
			want: want{status: "broken", passed: ids("test_a.py::test_a"), says: "bye"}},
		{title: "broken conftest", files: files{"conftest.py": "def (", "test_b.py": "def test_b(): pass"}, want: want{status: "broken"}},
		{title: "a dot in a folder", files: files{"v1.2/test_v.py": "def test_v(): pass"}, name: "v1.2/test_v.py", want: want{status: "passed", passed: ids("v1.2/test_v.py::test_v")}},
		{title: "own report, and no stop at a failure", files: files{"test_a.py": "def test_a(): assert 0\ndef test_b(): pass"},
			line: "pytest -x --junitxml out/r.xml; grep -c test_b out/r.xml && echo written", want: want{"failed", ids("test_a.py::test_b"), ids("test_a.py::test_a"), nil, "written"}},
		{title: "own report in the settings", files: files{"pytest.ini": "[pytest]\naddopts = -q\n  --junitxml=r.xml\n", "test_a.py": "def test_a(): pass"},
			line: "pytest && test -s r.xml", want: want{status: "passed", passed: ids("test_a.py::test_a")}},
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
		{title: "every subtest skipped", files: files{"test_a.py": "import unittest\nclass T(unittest.TestCase):\n  def test_a(self):\n    with self.subTest(n=1): self.skipTest('no')"},
			line: "python3 -m unittest 2>/dev/null", want: want{status: "empty", skipped: ids("test_a.T.test_a")}},
		{title: "its class fails afterwards", files: files{"test_a.py": "import unittest\nclass T(unittest.TestCase):\n  def test_a(self): pass\n  @classmethod\n  def tearDownClass(c): 1/0"},
			name: "test_a.T.test_a", want: want{status: "broken", passed: ids("test_a.T.test_a")}},
		{title: "no tests", line: "python3 -m unittest", want: want{status: "empty"}},
		{title: "broken", files: files{"test_a.py": "import nothing_here"}, line: "python3 -m unittest", want: want{status: "broken", says: "nothing_here"}},
	})
}

func TestPythonDoesNotRunStaleBytecode(t *testing.T) {
	need(t, "python3 -m unittest --help")
	t.Setenv("PYTHONDONTWRITEBYTECODE", "")
	root := project(t, files{"test_calc.py": "import unittest\nfrom app.math import calc\nclass T(unittest.TestCase):\n  def test_n(self): assert calc.n == 1\n"})
	for _, step := range []struct {
		source string
		want
	}{
		{"n = 1", want{status: "passed", passed: ids("test_calc.T.test_n")}},
		{"n = 2", want{status: "failed", failed: ids("test_calc.T.test_n")}},
	} {
		write(t, root, files{"app/math/calc.py": step.source})
		if err := os.Chtimes(filepath.Join(root, "app/math/calc.py"), time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
		step.check(t, root, "")
	}
}

func script(line string) files { return files{"package.json": `{"scripts": {"test": "` + line + `"}}`} }

// jsTrials are alike for the runners, given the line that imports one and its
// hook for the end of a group.
func jsTrials(runner, imports, after string) []trial {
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
		{title: "its hook fails afterwards", files: files{"a.test.js": imports + `describe("g", () => { it("a", () => {}); ` + after + `(() => { throw new Error("leak") }) })`},
			line: runner, name: "a.test.js::g > a", want: want{status: "broken", passed: ids("a.test.js::g > a"), says: "leak"}},
		{title: "no tests", line: runner, want: want{status: "empty"}},
		{title: "empty file", files: files{"a.test.js": ""}, line: runner, want: want{status: "empty"}},
		{title: "broken beside passing", files: files{"a.test.js": "function (", "b.test.js": imports + `it("b", () => {})`}, line: runner,
			want: want{status: "broken", passed: ids("b.test.js::b")}},
	}
}

func TestNode(t *testing.T) {
	need(t, "npm --version")
	const imports = `const { after, describe, it, test } = require("node:test");`
	passing := imports + `test("a", () => {})`
	try(t, script("node --test"), nil, append(jsTrials("node --test", imports, "after"), []trial{
		{title: "support file and failing todo", files: files{"test/help.js": "", "a.test.js": imports + `test.todo("a", () => { throw 1 })`},
			want: want{status: "empty", skipped: ids("a.test.js::a")}},
		{title: "subtest", files: files{"a.test.js": imports + `test("a", async (t) => { await t.test("b", () => {}) })`}, name: "a.test.js::a > b",
			want: want{status: "passed", passed: ids("a.test.js::a > b")}},
		{title: "every subtest skipped", files: files{"a.test.js": imports + `test("a", async (t) => { await t.test("b", (t) => t.test("c", { skip: true })) })`},
			want: want{status: "empty", skipped: ids("a.test.js::a", "a.test.js::a > b", "a.test.js::a > b > c")}},
		{title: "a test with subtests", files: files{"a.test.js": imports + `test("a", (t) => t.test("b", () => {}))`}, name: "a",
			want: want{status: "passed", passed: ids("a.test.js::a", "a.test.js::a > b")}},
		{title: "its file fails afterwards", files: files{"a.test.js": passing + `;after(() => { throw new Error("leak") })`}, name: "a.test.js::a",
			want: want{status: "broken", passed: ids("a.test.js::a")}},
		{title: "a folder of the same name", files: files{"b.test.js": passing, "a/c.test.js": imports + `test("c", () => { throw 1 })`}, name: "a",
			want: want{status: "failed", passed: ids("b.test.js::a"), failed: ids("a/c.test.js::c")}},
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

// ownReport is a trial of a script that stops at a failure and writes r.out.
func ownReport(line, imports string) trial {
	return trial{title: line, line: "npm test; grep -q second r.out && echo written",
		files: files{"package.json": script(line)["package.json"], "a.test.js": imports + `it("first", () => { throw 1 }); it("second", () => {})`},
		want:  want{"failed", ids("a.test.js::second"), ids("a.test.js::first"), nil, "written"}}
}

func TestVitest(t *testing.T) {
	const imports = `import { afterAll, describe, it } from "vitest";`
	try(t, script("vitest --watch"), withTools(t, "vitest"), append(jsTrials("node_modules/.bin/vitest", imports, "afterAll"),
		ownReport("vitest --bail 1 --reporter=junit --outputFile=r.out", imports), ownReport("vitest --reporter json --outputFile r.out", imports)))
}

func TestJest(t *testing.T) {
	try(t, script("jest --watchAll"), withTools(t, "jest"), append(jsTrials("npx jest", "", "afterAll"), ownReport("jest --bail --json --outputFile=r.out", "")))
}

func TestMocha(t *testing.T) {
	trials := jsTrials("node_modules/.bin/mocha '*.test.js'", "", "after")
	trials[len(trials)-1].passed = nil // Mocha loads every file before it runs any.
	try(t, script("mocha --parallel '*.test.js'"), withTools(t, "mocha"), append(trials, ownReport("mocha --bail -R xunit -O output=r.out a.test.js", "")))
}

func TestBun(t *testing.T) {
	need(t, "bun --version")
	const imports = `import { afterAll, describe, it } from "bun:test";`
	try(t, files{"package.json": script("bun test")["package.json"], "bun.lock": ""}, nil,
		append(jsTrials("bun test", imports, "afterAll"), ownReport("bun test --bail --reporter=junit --reporter-outfile=r.out", imports)))
}

func TestDeno(t *testing.T) {
	need(t, "deno --version")
	steps := files{"a_test.js": `Deno.test("calc", async (t) => { await t.step("adds", () => {}); await t.step("subtracts", () => { throw new Error("got 3") }) });
Deno.test("hollow", (t) => t.step({ name: "later", ignore: true, fn() {} }));`}
	skippedIn := func(title string) string {
		return `import { describe, it } from "node:test"; describe("g", () => { it.skip("` + title + `", () => {}) })`
	}
	add, hollow := ids("a_test.js::calc > adds"), ids("a_test.js::hollow", "a_test.js::hollow > later")
	try(t, files{"deno.json": `{"tasks": {"test": "deno test -A"}}`}, nil, []trial{
		{title: "steps", files: steps, want: want{"failed", add, ids("a_test.js::calc", "a_test.js::calc > subtracts"), hollow, "got 3"}},
		{title: "id", files: steps, name: add[0], want: want{status: "passed", passed: add}},
		{title: "every step skipped", files: steps, name: "hollow", want: want{status: "empty", skipped: hollow}},
		{title: "no tests", want: want{status: "empty"}},
		{title: "wrong types", files: files{"a_test.ts": `const a: number = ""`}, want: want{status: "broken", says: "TS2322"}},
		{title: "broken beside failing", files: files{"a_test.js": "throw 1", "b_test.js": `Deno.test("b", () => { throw 1 })`}, want: want{status: "broken", failed: ids("b_test.js::b")}},
		{title: "describe", files: files{"a_test.js": `import { describe, it } from "node:test"; describe("g", () => { it("a", () => {}) })`},
			want: want{status: "passed", passed: ids("a_test.js::g", "a_test.js::g > a")}},
		{title: "one title in two files", files: files{"a_test.js": skippedIn("a"), "b_test.js": skippedIn("b")}, want: want{status: "empty", skipped: ids("::g", "::g > a", "::g > b")}},
		{title: "a task with more steps", files: files{"a_test.js": `import "./made.js"; Deno.test("a", () => {})`,
			"deno.json": `{"tasks": {"make": "echo > made.js", "test": {"command": "deno test && echo linted", "dependencies": ["make"]}}}`},
			want: want{status: "passed", passed: ids("a_test.js::a"), says: "linted"}},
	})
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
	try(t, files{"Cargo.toml": cargoManifest, "src/lib.rs": ""}, nil, []trial{
		{title: "mixed", files: mixed, line: "cargo test -q", want: everything},
		{title: "id", files: mixed, name: "calc::tests::adds", want: want{status: "passed", passed: ids("calc::tests::adds")}},
		{title: "a target", files: mixed, line: "cargo --offline t 2>/dev/null | tee log", name: "outer", want: want{status: "passed", passed: ids("outer::outer")}},
		{title: "a target with other names", files: files{"tests/my-api.rs": "#[test] fn a() {}"}, name: "my_api", want: want{status: "passed", passed: ids("my_api::a")}},
		{title: "one of a group aborts", line: "cargo test -- --test-threads=2", name: "parser", files: files{
			"src/lib.rs": "mod parser { #[test] fn a() { std::process::abort() } }", "tests/b.rs": "mod parser { #[test] fn b() {} }"},
			want: want{status: "broken", passed: ids("b::parser::b"), says: "SIGABRT"}},
		{title: "an exit in mid-line before the doc tests", line: "cargo test -- --test-threads=1",
			files: files{"src/lib.rs": "#[test] fn a() { std::process::exit(0) }"}, want: want{status: "broken", failed: ids("calc::a")}},
		{title: "an exit in mid-line before another target", line: "cargo test -- --test-threads=1",
			files: files{"src/lib.rs": "#[test] fn a() { std::process::exit(0) }", "tests/b.rs": "#[test] fn b() {}"},
			want:  want{status: "broken", passed: ids("b::b"), failed: ids("calc::a")}},
		{title: "talking tests", files: files{"src/lib.rs": `#[test] fn a() { print!("hm") } #[test] fn b() { print!("ok\n!"); panic!() }`},
			line: "cargo test -- --nocapture --test-threads=1", want: want{status: "failed", passed: ids("calc::a"), failed: ids("calc::b")}},
		{title: "no tests", want: want{status: "empty"}},
		{title: "broken", files: files{"src/lib.rs": "#[test] fn a() { sub() }"}, want: want{status: "broken", says: "E0425"}},
	})
}

func TestNextest(t *testing.T) {
	need(t, "cargo nextest --version")
	mixed := files{"tests/my-api.rs": "#[test] fn outer() {}", ".config/nextest.toml": "[profile.default]\nretries = 1\nfinal-status-level = 'none'", "src/lib.rs": `
#[test] fn adds() {}
#[test] fn flaky() { assert_eq!(std::env::var("NEXTEST_ATTEMPT").unwrap(), "2") }
#[test] fn subtracts() { println!("PASS [ 0.1s] calc fake"); panic!("got 3") }`}
	const line = "cargo nextest run"
	try(t, files{"Cargo.toml": cargoManifest}, nil, []trial{
		{title: "mixed", files: mixed, line: line, want: want{"failed", ids("calc::adds", "calc::flaky", "my_api::outer"), ids("calc::subtracts"), nil, "got 3"}},
		{title: "id", files: mixed, line: line, name: "calc::adds", want: want{status: "passed", passed: ids("calc::adds")}},
		{title: "broken", files: files{"src/lib.rs": "#[test] fn a() { sub() }"}, line: line, want: want{status: "broken", says: "E0425"}},
	})
}

func TestPHPUnit(t *testing.T) {
	need(t, "phpunit --version && command -v composer")
	mixed := phpTests(`function testNothing() {}
/** @dataProvider sums */ function testAdds($n) { $this->assertSame(2, $n); }
static function sums() { return [[2], "odd one" => [3]]; }`)
	const class = "App.CalcTest#"
	good, bad := class+"testAdds[0]", ids(class+"testAdds[odd one]")
	try(t, files{"composer.json": `{"scripts": {"test": "phpunit --stop-on-failure tests"}}`}, nil, []trial{
		{title: "mixed", files: mixed, want: want{"failed", ids(good, class+"testNothing"), bad, nil, "3 is identical to 2"}},
		{title: "bare name", files: mixed, line: "phpunit tests", name: "testAdds", want: want{status: "failed", passed: ids(good), failed: bad}},
		{title: "no such name", files: mixed, line: "phpunit tests", name: "testNope", want: want{status: "empty"}},
		{title: "its class fails afterwards", files: phpTests(`function testA() { $this->assertTrue(true); } static function tearDownAfterClass(): void { throw new \Exception(); }`),
			line: "phpunit tests", name: class + "testA", want: want{status: "broken", passed: ids(class + "testA")}},
		{title: "broken", files: phpTests("function ("), want: want{status: "broken", says: "syntax error"}},
		{title: "not installed", line: "php vendor/bin/phpunit", want: want{status: "no_runner"}},
	})
}

func TestMinitest(t *testing.T) {
	need(t, "rake --version && ruby -rminitest -e 1")
	rakefile := `require "rake/testtask"; Rake::TestTask.new { |t| t.pattern = "test/*_test.rb" }`
	mixed := files{"Rakefile": rakefile, "test/a_test.rb": `require "minitest/autorun"
module Shop; class CalcTest < Minitest::Test; def test_bad = assert_equal(4, 3); end; end
describe("calc") { it('adds "é"') { } }`}
	bad := ids("Shop.CalcTest#test_bad")
	try(t, nil, nil, []trial{
		{title: "mixed", files: mixed, want: want{"failed", ids(`calc#adds "é"`), bad, nil, "Expected: 4"}},
		{title: "name as printed", files: mixed, line: "RUBYLIB=lib ruby test/a_test.rb", name: "Shop::CalcTest#test_bad", want: want{status: "failed", failed: bad}},
		{title: "no Rakefile", files: files{"test/a_test.rb": `require "minitest/autorun"`}, want: want{status: "empty"}},
		{title: "broken", files: files{"Rakefile": rakefile, "test/a_test.rb": `require "minitest/autorun"; Missing`}, want: want{status: "broken", says: "Missing"}},
		{title: "broken before it loads", files: files{"test/a_test.rb": "def ("}, want: want{status: "broken"}},
		{title: "a task that runs something else", files: files{"Rakefile": "task(:test) { }"}, line: "rake test", want: want{status: "passed"}},
	})
}

func TestMinitestWithASpaceInTheTemporaryFolder(t *testing.T) {
	need(t, "ruby -rminitest -e 1")
	root := project(t, files{"a b/keep": "", "a_test.rb": `require "minitest/autorun"; describe("calc") { it("adds") { } }`})
	t.Setenv("TMPDIR", filepath.Join(root, "a b"))
	want{status: "passed", passed: ids("calc#adds")}.check(t, root, "", world.Command{Run: "ruby a_test.rb"})
}

func TestMix(t *testing.T) {
	need(t, "command -v mix")
	add := ids(`test/a_test.exs::calc > adds "é"`)
	try(t, mixProject(), nil, []trial{
		{title: "id", files: mixTests(`describe "calc" do test "adds \"é\"", do: :ok end; test "bad", do: flunk()`), name: add[0], want: want{status: "passed", passed: add}},
		{title: "no tests", want: want{status: "empty"}},
		{title: "its module fails afterwards", files: mixTests(`setup_all do on_exit(fn -> raise "leak" end) end; test "a", do: :ok`), name: "test/a_test.exs::a",
			want: want{status: "broken", passed: ids("test/a_test.exs::a"), says: "leak"}},
		{title: "broken", files: mixTests(`test "a", do: missing()`), want: want{status: "broken", says: "missing"}},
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
		{title: "a failure in a nested context", name: "calc", files: files{"spec/a_spec.rb": `describe("calc") { context("at zero") { it("b") { raise } }; it("a") {} }`},
			line: "rspec --fail-fast", want: want{status: "failed", passed: ids("spec/a_spec.rb::calc > a"), failed: ids("spec/a_spec.rb::calc at zero > b")}},
		{title: "no title", name: "spec/a_spec.rb::calc > is expected to eq 1", files: files{"spec/a_spec.rb": `describe("calc") { subject { 1 }; it { is_expected.to eq 1 } }`},
			want: want{status: "passed", passed: ids("spec/a_spec.rb::calc > is expected to eq 1")}},
		{title: "its hook fails afterwards", name: "spec/a_spec.rb::calc > a", files: files{"spec/a_spec.rb": `describe("calc") { it("a") {}; after(:all) { raise } }`},
			want: want{status: "broken", passed: ids("spec/a_spec.rb::calc > a")}},
		{title: "name as printed", files: mixed, name: "calc adds", want: want{status: "passed", passed: add}},
		{title: "no such name", files: mixed, name: "nope", want: want{status: "empty"}},
		{title: "no tests", want: want{status: "empty"}},
		{title: "broken", files: files{"spec/a_spec.rb": "describe Missing do end"}, want: want{status: "broken", says: "Missing"}},
	})
}

func TestMaven(t *testing.T) {
	t.Parallel()
	root := project(t, mavenProject(t), javaTests(`@Test public void adds() {} @Test public void addsAll() { Assert.fail(); }`), files{"src/test/java/calc/SumTest.java": `package calc;
import org.junit.*; import org.junit.runners.Parameterized;
@org.junit.runner.RunWith(Parameterized.class) public class SumTest {
  @Parameterized.Parameters public static Object[] sums() { return new Object[] {2, 3}; }
  @Parameterized.Parameter public int n;
  @Test public void adds() { Assert.assertEquals(2, n); }
}`})
	mvn := world.Command{Run: mavenLine}
	want{"failed", ids("calc.CalcTest#adds", "calc.SumTest#adds[0]"), ids("calc.SumTest#adds[1]"), nil, "expected:<2>"}.check(t, root, "adds", mvn)
	want{status: "empty"}.check(t, root, "calc.CalcTest#nope", mvn)
	write(t, root, javaTests(`@Test public void adds() {} @AfterClass public static void end() { Assert.fail(); }`))
	want{status: "broken", passed: ids("calc.CalcTest#adds")}.check(t, root, "calc.CalcTest#adds", mvn)
	write(t, root, javaTests("{"))
	want{status: "broken", says: "CalcTest.java"}.check(t, root, "", mvn)
}
