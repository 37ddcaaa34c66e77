package glob

import "testing"

func TestWhatAPatternCovers(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"*.go", "a.go", true},
		{"*.go", "a/b.go", false},
		{"out/", "out/a/b", true},
		{"out", "out/a", true},
		{"out", "outer/a", false},
		{"out/**", "out/../x", false},
		{".se/{a,b}", ".se/b/plan.md", true},
		{"app/[id].tsx", "app/[id].tsx", true},
		{"caf\u00e9/**", "cafe\u0301/menu.txt", true},
		{"", "a", false},
	} {
		if got := Match(c.pattern, c.name); got != c.want {
			t.Errorf("Match(%q, %q) = %t", c.pattern, c.name, got)
		}
	}
}
