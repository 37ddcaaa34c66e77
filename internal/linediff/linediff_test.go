package linediff

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func describe(lines []Line) string {
	var described []string
	for _, line := range lines {
		described = append(described, fmt.Sprintf("%d %s", line.Line, line.Text))
	}
	return strings.Join(described, "|")
}

func TestCompare(t *testing.T) {
	long := "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n"
	for _, test := range []struct{ name, before, after, added, removed string }{
		{"new file", "", "a\nb", "1 a|2 b", ""},
		{"deleted file", "a\n", "", "", "1 a"},
		{"two hunks", long, "x\n" + strings.Replace(long, "j", "y", 1), "1 x|11 y", "10 j"},
		{"line endings and a mark", "a\nb\n", "\ufeffa\r\nb", "", ""},
		{"lines that look like a diff", "a\n", "a\n@@ -1,1 +1,1 @@\n--- b\n", "2 @@ -1,1 +1,1 @@|3 --- b", ""},
		{"binary", "", "\x89PNG\x00\x01\n", "", ""},
	} {
		var diff Diff
		diff.Compare("f", []byte(test.before), []byte(test.after))
		if added, removed := describe(diff.Added), describe(diff.Removed); added != test.added || removed != test.removed {
			t.Errorf("%s: added %q and removed %q, want %q and %q", test.name, added, removed, test.added, test.removed)
		}
	}
}

func TestIntroduced(t *testing.T) {
	for _, test := range []struct{ name, before, after, want string }{
		{"added", "a\n", "a\nbad 1\n", "2 bad 1"},
		{"edited in place", "a\nbad 1\n", "a\nbad 2\n", ""},
		{"moved and indented", "bad 1\na\nb\n", "a\nb\n  bad 1\n", ""},
		{"doubled", "bad 1\n", "bad 1\nbad 1\n", "2 bad 1"},
		{"traded for one elsewhere", "bad 1\na\nb\n", "a\nb\nbad 2\n", "3 bad 2"},
	} {
		var diff Diff
		diff.Compare("f", []byte(test.before), []byte(test.after))
		if got := describe(diff.Introduced(regexp.MustCompile("bad"))); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
