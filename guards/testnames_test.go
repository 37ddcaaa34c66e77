package guards

import (
	"strings"
	"testing"
)

func TestTestNames(t *testing.T) {
	withFile("a.js", "describe('sum', () => {\r\n  it('adds (1)', add_all)\r\n})").expect(t, map[string]string{
		`map(["t/[id].py::C::test_a[x.y::z]", "example.com/p.TestA", "A#b", "c", ""], test_name(#))`:    `["C::test_a","TestA","b","c",""]`,
		`map(["sum adds (1)", "C::add_all[2]", "add_all/case", "add", "(2)", ""], has_test(#, "*.js"))`: `[true,true,true,false,false,false]`,
		`has_test("sum", [])`: "false",
		`map(["cd x && go test ./...", "python -m pytest", "rspec", "cat test.go", "git add pytest.ini"], runs_tests(#))`: `[true,true,true,false,false]`,
	})
}

func TestGrep(t *testing.T) {
	p := withFile("a", "one\r\ntwo\r\nthree")
	p.expect(t, map[string]string{
		`grep("[oe]$", "a", "gone") | map([.file, .line, .text])`: `[["a",1,"one"],["a",2,"two"],["a",3,"three"]]`,
		`grep("(t)(w)", "a")[0].groups`:                           `["t","w"]`,
		`grep("^w", "*")`:                                         "[]",
	})
	if said := p.said(`grep("(", "a")`); !strings.Contains(said, "grep: error parsing regexp: missing closing )") {
		t.Errorf("a broken pattern gives %q", said)
	}
}
