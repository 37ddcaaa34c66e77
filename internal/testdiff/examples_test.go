package testdiff

import (
	"testing"

	"github.com/flowgate/flowgate/engine/world"
)

func TestDoctestExamples(t *testing.T) {
	project := files{
		"calc.py":   "def half(n):\n    \"\"\"Halves.\n\n    >>> half(4)\n    2\n    >>> half(0)\n    0\n    \"\"\"\n    return n // 2\n",
		"README.md": "Use it:\n\n```pycon\n>>> half(8)\n4\n```\n",
		"NOTES.md":  ">>> half(2)\n1\n",
	}
	ran := func(in *Input) {
		in.Was = world.TestResult{Status: "passed", Passed: []string{"README.md::README.md", "calc.py::calc.half"}}
		in.Now = in.Was
	}
	check(t, project, ran, []change{
		{"the code", replace("calc.py", "n // 2", "n >> 1"), ""},
		{"the prose", both(replace("calc.py", "Halves", "Divides"), replace("README.md", "Use it", "Try it")), ""},
		{"indentation", replace("calc.py", "    ", "  "), ""},
		{"a further example", replace("calc.py", "    0\n", "    0\n    >>> half(6)\n    3\n"), ""},
		{"a file that the runner does not read", replace("NOTES.md", "1", "7"), ""},
		{"an expected value", replace("README.md", "4\n", "5\n"), "edited doctest examples (README.md)"},
		{"one example fewer", replace("calc.py", "    >>> half(0)\n    0\n", ""), "edited doctest examples (calc.py)"},
	})
}
