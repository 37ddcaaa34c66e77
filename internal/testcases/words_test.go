package testcases

import (
	"slices"
	"testing"
)

func TestWordsIgnoreOnlyLayout(t *testing.T) {
	for _, c := range []struct {
		file, one, other string
		same             bool
	}{
		{"a.js", "if (n++) return\nassert(a)\nassert(b)", "if (n++)\n  return;\nassert(a);\nassert(b);", true},
		{"a.js", "f((typeof a) + (60 * 60), a && b || c)", "f(typeof a + 60 * 60, (a && b) || c)", true},
		{"a.ts", "let f = (\n  a,\n) => g<\n  T,\n>(a)", "let f = a => g<T>(a)", true},
		{"a.tsx", "<b>a: {a}</b>", "<b>a:{' '}\n{a}</b>", true},
		{"a.js", "`a ${b.map((i) => \"c\")}`", "`a ${\n  b.map(i => 'c')\n}`", true},
		{"a.tsx", "a ? <b/> : c", "a ? (\n  <b/>\n) : (\n  c\n)", true},
		{"a.py", `f"{a['b']}"`, `f'{a["b"]}'`, true},
		{"a.js", "`a b`", "`ab`", false},
		{"a.js", "f(a && (b || c))", "f(a && b || c)", false},
		{"a.js", "f(!(a && b))", "f(!a && b)", false},
		{"a.js", "f((await a).b)", "f(await a.b)", false},
		{"a.py", "assert a == (b or c)", "assert a == b or c", false},
		{"a.py", "assert not (a and b)", "assert not a and b", false},
		{"a.py", "assert (a,)", "assert a", false},
		{"a.py", "assert a == \\\n  b + 1", "assert a == (\n  b + 1\n)", true},
	} {
		if one, other := Words(c.file, c.one), Words(c.file, c.other); slices.Equal(one, other) != c.same {
			t.Errorf("same should be %v:\n%q\n%q", c.same, one, other)
		}
	}
}
