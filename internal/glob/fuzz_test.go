package glob

import (
	"strings"
	"testing"
)

func FuzzMatch(f *testing.F) {
	f.Add("src/**/*.{go,md}", "src/a/b.go")
	f.Add("app/[id].tsx", "app/i.tsx")
	f.Add(`{a,{b,\}}}[`, "b")
	f.Add(strings.Repeat("{a,a}", 40)+"b", strings.Repeat("a", 41))
	f.Fuzz(func(t *testing.T, pattern, name string) {
		if Match(pattern, name) != Match(pattern, Clean(name)) {
			t.Error("the answer depends on how the path is spelled")
		}
		if pattern != "" && !Match(pattern, pattern) {
			t.Error("a pattern does not match its own text")
		}
	})
}
