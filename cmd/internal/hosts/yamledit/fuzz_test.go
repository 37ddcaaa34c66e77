package yamledit

import (
	"slices"
	"strings"
	"testing"
)

func FuzzAppend(f *testing.F) {
	for _, seed := range []string{"", "hooks:\n  after: []\n", "# c\r\nhooks:\r\n  after:\r\n  - a: 1 # c\r\n", "hooks: {after: [a]}", "a: |\n  b\nhooks:\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		const item = "our own item"
		edited, err := Append(source, item, "hooks", "after")
		if err != nil || strings.Contains(source, item) {
			return
		}
		if items, err := List(edited, "hooks", "after"); !slices.Contains(items, any(item)) {
			t.Fatalf("%q lacks the item: %v", edited, err)
		}
		if dropped, _ := Drop(edited, func(other any) bool { return other == item }, "hooks", "after"); strings.Contains(dropped, item) {
			t.Errorf("%q still has the item", dropped)
		}
	})
}
