package testcases

import (
	"slices"
	"strings"
	"testing"
)

// In each sample the test "first" holds WANT and a comment, and OTHER is outside all tests.
var samples = map[string]struct{ source, names string }{
	"a_test.go": {"package a\nfunc TestMain(m *testing.M) {}\nfunc TestFirst(t *testing.T) {\n\t// NOTE\n\tin := `\nraw\n`\n\tcheck(in, WANT)\n}\n\nvar x = OTHER\n// func TestOff(t *testing.T) {}\nfunc TestLast(*testing.T) {}\n", "TestFirst|TestLast"},
	"test_a.py": {"class T:\n    @slow\n    def test_first(\n        self,\n    ):\n# NOTE\n        s = \"\"\"\nraw\n\"\"\"\n        assert s == WANT\n    x = OTHER\nasync def test_last(): pass\n", "test_first|test_last"},
	"a.test.ts": {"describe('a', () => {\n  it('is first', () => {\n    // NOTE\n    expect(tick('a`b')).toBe(WANT)\n  })\n  const x = OTHER\n  it(`row ${n}`, f)\n  it('row ' + n, f)\n  test.skip(\"a@b\", f)\n})\n", "is first|a@b"},
	"a_spec.rb": {"describe A do\n  it \"is first\" do\n    # NOTE\n    expect(a).to eq(WANT)\n  end\n  let(:x) { OTHER }\n  xit('is last') { a }\nend\n", "is first|is last"},
	"AT.java":   {"class AT {\n  @Test\n  public void first() {\n    // NOTE\n    check(WANT);\n  }\n  void helper() { OTHER; }\n  @Test void last() {}\n}\n", "first|last"},
	"ATests.cs": {"class A\n{\n  [Fact]\n  public async Task First()\n  {\n    // NOTE\n    Check(WANT);\n  }\n  void Helper() { OTHER; }\n  [Theory]\n  [InlineData(1)]\n  public void Last(int n) {}\n}\n", "First|Last"},
}

func TestAnEditShowsInTheTestThatHoldsIt(t *testing.T) {
	for file, sample := range samples {
		find := FinderFor(file)
		before := find(sample.source)
		var names []string
		for _, test := range before {
			names = append(names, test[:strings.LastIndex(test, "@")])
		}
		if got := strings.Join(names, "|"); got != sample.names {
			t.Errorf("%s: found %s, want %s", file, got, sample.names)
			continue
		}
		harmless := strings.NewReplacer("NOTE", "reworded", "OTHER", "2", "WANT)", " WANT, )", "== WANT", "==WANT # why", "\n", "\r\n\r\n", "'is first'", `"is first"`)
		if after := find(harmless.Replace(sample.source)); !slices.Equal(before, after) {
			t.Errorf("%s: a change of layout made %v of %v", file, after, before)
		}
		if after := find(strings.Replace(sample.source, "WANT", "ANY", 1)); after[0] == before[0] || after[1] != before[1] {
			t.Errorf("%s: a change to the first test made %v of %v", file, after, before)
		}
		for end := range len(sample.source) {
			if found := find(sample.source[:end]); len(found) > len(before) {
				t.Errorf("%s cut at %d: %v", file, end, found)
			}
		}
	}
}

func TestSmallChangesThatAreNotLayout(t *testing.T) {
	const source = "@slow\ndef test_a():\n    assert f([1, 2], 7 // 2) == 'a, b # c'\n"
	find := FinderFor("test_a.py")
	for from, to := range map[string]string{"@slow": "@skip", "1, 2": "12", "// 2": "// 3", "a, b": "a,b", "# c": "# d"} {
		if slices.Equal(find(source), find(strings.Replace(source, from, to, 1))) {
			t.Errorf("%q to %q does not show", from, to)
		}
	}
}
