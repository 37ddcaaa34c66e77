package testcases

import (
	"strings"
	"testing"
)

func FuzzFinders(f *testing.F) {
	for _, seed := range []string{
		"#[cfg(test)]\nmod t {\n#[test]\nfn a() { let s = r#\"}\"#; /* { */ '{'; }\n}", "#[test]\nfn a<'b>() { \"\\",
		"func TestA(t *testing.T) {\n}\n", "class T:\n  def test_a(self):\n    pass\n", "it('a', () => {\n})\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range []string{"a.rs", "a.go", "a.py", "a.rb", "a.java", "a.ts"} {
			if found := FinderFor(name)(source); len(found) > 0 && strings.TrimSpace(source) == "" {
				t.Errorf("%s: found %q in a blank file", name, found)
			}
		}
	})
}
