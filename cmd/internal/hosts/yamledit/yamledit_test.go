package yamledit

import (
	"fmt"
	"testing"
)

func TestAppendAndDrop(t *testing.T) {
	for _, c := range []struct{ before, appended, dropped string }{
		{"", "a:\n  b:\n    - x\n", "a:\n  b: []\n"},
		{"# mine\nz: 1", "# mine\nz: 1\na:\n  b:\n    - x\n", "# mine\nz: 1\na:\n  b: []\n"},
		{"a: {} # none\r\n", "a: # none\r\n  b:\r\n    - x\r\n", "a: # none\r\n  b: []\r\n"},
		{"a:\n    b: [p]  # two\n", "a:\n    b: [p, x]  # two\n", "a:\n    b: [p]  # two\n"},
		{"a:\n  b:\n  - k: 1\n    l: [2]\n\n  # next\n  c: 1\n", "a:\n  b:\n  - k: 1\n    l: [2]\n  - x\n\n  # next\n  c: 1\n", "a:\n  b:\n  - k: 1\n    l: [2]\n\n  # next\n  c: 1\n"},
		{`{"a": {"b": ["p"]}, "z": 1.10}`, "a:\n  b: [p, x]\nz: 1.10\n", "a:\n  b: [p]\nz: 1.10\n"},
	} {
		appended, err := Append(c.before, "x", "a", "b")
		if err != nil || appended != c.appended {
			t.Errorf("Append to %q gave %q, %v", c.before, appended, err)
		}
		if dropped, err := Drop(appended, func(item any) bool { return item == "x" }, "a", "b"); err != nil || dropped != c.dropped {
			t.Errorf("Drop from %q gave %q, %v", appended, dropped, err)
		}
	}
}

func TestDropTakesAllLinesOfAnItem(t *testing.T) {
	got, err := Drop("a:\n- k: 1\n  l:\n  - 2\n# stays\n- p\n", func(item any) bool { return item != "p" }, "a")
	if want := "a:\n# stays\n- p\n"; err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnotherShapeGetsItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"z: 1\na: text\n":    "2: expected a map that can hold `b`",
		"z: 1\na:\n  b: 3\n": "3: expected a list under `a.b`",
		"z: 1\nz: 2\n":       `2: the key "z" is given twice`,
	} {
		if _, err := Append(source, "x", "a", "b"); fmt.Sprint(err) != want {
			t.Errorf("%q: %v", source, err)
		}
	}
}
