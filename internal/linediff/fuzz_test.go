package linediff

import (
	"strings"
	"testing"
)

// Each line of a diff is the one that its number names.
func FuzzCompare(f *testing.F) {
	f.Add("a\nb\nc\n", "a\n@@ -1,2 +3,4 @@\n+++ x\r\nc")
	f.Fuzz(func(t *testing.T, before, after string) {
		var d Diff
		d.Compare("f", []byte(before), []byte(after))
		check := func(found []Line, saved string) {
			lines := strings.Split(string(linesOf([]byte(saved))), "\n")
			for _, line := range found {
				if line.Line < 1 || line.Line > len(lines) || lines[line.Line-1] != line.Text {
					t.Errorf("%q is not line %d of %q", line.Text, line.Line, saved)
				}
			}
		}
		check(d.Removed, before)
		check(d.Added, after)
	})
}
