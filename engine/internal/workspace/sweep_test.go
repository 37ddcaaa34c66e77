package workspace

import (
	"os"
	"strconv"
	"testing"
)

func TestAnOpenRunKeepsOnlyTheListsThatItCanReach(t *testing.T) {
	w := New(Options{Root: t.TempDir(), RunDir: t.TempDir()})
	keep := func(item string) string {
		key, err := w.Keep([]string{item})
		if err != nil {
			t.Fatal(err)
		}
		return key
	}
	for i := range 60 {
		keep(strconv.Itoa(i))
	}
	inner := keep("inner")
	outer := keep(inner)
	w.DropSpent(func() string { return `{"vars":{"keys":"` + outer + `"}}` })
	left, _ := os.ReadDir(w.keptFile(""))
	if list, err := New(w.options).Kept(inner); err != nil || list[0] != "inner" || len(left) != 2 {
		t.Errorf("%d lists are left, and the inner one is %v, %v", len(left), list, err)
	}
}
