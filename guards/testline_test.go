package guards

import (
	"os/exec"
	"strings"
	"testing"
)

func TestFillKeepsValuesAsText(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no sh")
	}
	for _, name := range []string{"plain", `a b`, `it's "so"`, "$(echo no)`echo no`;*", `{file} {{ name }} \`} {
		for _, template := range []string{`printf %s {file}::{name}`, `printf %s "{file}::{name}"`, `printf %s '{file}::{name}'`} {
			line, err := fillLine(template, map[string]any{"file": "t.py", "name": name})
			if err != nil {
				t.Fatal(err)
			}
			if got, err := exec.Command("sh", "-c", line).Output(); err != nil || string(got) != "t.py::"+name {
				t.Errorf("%s printed %q, %v", line, got, err)
			}
		}
	}
}

func TestFill(t *testing.T) {
	p := &project{}
	p.expect(t, map[string]string{
		`fill('pytest "{file}::{name}"', {file: "t/a.py", name: "test_a"})`: `"pytest \"t/a.py::test_a\""`,
		`fill("cov {files} {a,b} ${files} {{.}}", {files: ["a b", "c"]})`:   `"cov 'a b' 'c' {a,b} ${files} {{.}}"`,
	})
	if said := p.said(`fill("sh -c 'run {name}'", {name: "a"})`); !strings.Contains(said, "{name} would be run as code") {
		t.Errorf("said %q", said)
	}
}

func TestFillMakesNoOptionOfATestsFileOrName(t *testing.T) {
	(&project{}).expect(t, map[string]string{
		`fill("go test {file}", {file: "-exec=a b"})`:      `"go test './-exec=a b'"`,
		`fill("go test {files}", {files: ["a", "-b"]})`:    `"go test 'a' './-b'"`,
		`fill("cargo test '{name}'", {name: "--config"})`:  `"cargo test 'config'"`,
		`fill("pytest a.py::{name}", {name: "-a"})`:        `"pytest a.py::-a"`,
		`fill("pytest {options}", {options: "--verbose"})`: `"pytest --verbose"`,
	})
}

func TestNamed(t *testing.T) {
	const ids = `["api/t/a.py::test_x[1]", "api/t/b.py::test_x", "api/t/a.py::test_xy", "calc::TestAdd/zero", "t.a.Case.test_y", "a.test.js::box > finds it"]`
	(&project{}).expect(t, map[string]string{
		`named(` + ids + `, "t/a.py::test_x")`:                             `["api/t/a.py::test_x[1]"]`,
		`named(` + ids + `, "test_x")`:                                     `["api/t/a.py::test_x[1]","api/t/b.py::test_x"]`,
		`named(` + ids + `, ["a_test.go::TestAdd"], "a.py::Case::test_y")`: `["calc::TestAdd/zero","t.a.Case.test_y"]`,
		`len(named(` + ids + `, "a.test.js::box finds it"))`:               `1`,
		`named(` + ids + `, "", [])`:                                       `[]`,
	})
}

func TestBlobIsTheIDThatGitGives(t *testing.T) {
	p := &project{files: map[string]string{"f": "hello\n"}}
	p.expect(t, map[string]string{`blob("f")`: `"ce013625030ba8dba906f756967f9e9ca394464a"`, `blob("none")`: `""`})
}

func TestLabelsOfTestCases(t *testing.T) {
	p := &project{files: map[string]string{
		"a.test.js": "it('a@b', f)\nit('twice', f)\n", "b.test.js": "it('twice', g)\n", "notes.txt": "it('no', f)\n",
	}}
	p.expect(t, map[string]string{`labels(test_cases("*", "gone.js"), "plain")`: `["a@b","twice","plain"]`})
}
