package testdiff

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/engine/world"
)

// result builds a runner's result from ids. One that begins with "!" failed, and
// one that begins with "~" was skipped.
func result(ids ...string) world.TestResult {
	r := world.TestResult{Status: "passed"}
	for _, id := range ids {
		switch id[0] {
		case '!':
			r.Status, r.Failed = "failed", append(r.Failed, id[1:])
		case '~':
			r.Skipped = append(r.Skipped, id[1:])
		default:
			r.Passed = append(r.Passed, id)
		}
	}
	return r
}

func TestFailures(t *testing.T) {
	for name, c := range map[string]struct {
		was, now             world.TestResult
		broke, mended, still string
	}{
		"plain":                 {result("p::TestA", "!p::TestB", "!p::TestC"), result("!p::TestA", "p::TestB", "!p::TestC"), "p::TestA", "p::TestB", "p::TestC"},
		"no baseline":           {world.TestResult{}, result("!p::TestA"), "p::TestA", "", ""},
		"another subtest":       {result("!p::TestA/x", "p::TestA/y"), result("!p::TestA/x", "!p::TestA/y", "!p::TestA/z"), "p::TestA/y p::TestA/z", "", "p::TestA/x"},
		"new parameters":        {result("!a.py::test_a[1::2]"), result("!a.py::test_a[3]"), "", "", "a.py::test_a[3]"},
		"moved to a class":      {result("!a.py::test_a"), result("!b.py::TestB::test_a"), "", "", "b.py::TestB::test_a"},
		"moved and mended":      {result("!a.ATest#adds[1]"), result("a.BTest#adds[1]"), "", "a.BTest#adds[1]", ""},
		"moved to a block":      {result("!a.test.js::adds"), result("!b.test.js::calc > adds"), "", "", "b.test.js::calc > adds"},
		"moved to a module":     {result("!c::tests::adds", "!m.TestA.test_b"), result("!c::sum::tests::adds", "!n.TestA.test_b"), "", "", "c::sum::tests::adds n.TestA.test_b"},
		"one name in two files": {result("!a.py::test_a", "b.py::test_a"), result("!a.py::test_a", "!b.py::test_a", "!c.py::test_a"), "b.py::test_a c.py::test_a", "", "a.py::test_a"},
		"moved cases swap":      {result("!a.py::test_a[1]", "a.py::test_a[2]"), result("b.py::test_a[1]", "!b.py::test_a[2]"), "b.py::test_a[2]", "b.py::test_a[1]", ""},
		"gone is not mended":    {result("!p::TestA", "!p::TestB"), result("~p::TestB"), "", "", ""},
	} {
		broke, mended, still := Failures(c.was, c.now)
		got := []string{strings.Join(broke, " "), strings.Join(mended, " "), strings.Join(still, " ")}
		if diff := cmp.Diff([]string{c.broke, c.mended, c.still}, got); diff != "" {
			t.Errorf("%s: broke, mended and still failing (-want +got):\n%s", name, diff)
		}
	}
}
