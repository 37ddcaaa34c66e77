package flows_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"text/template"

	"github.com/flowgate/flowgate/engine"
	"github.com/flowgate/flowgate/engine/flow"
	"github.com/flowgate/flowgate/engine/sim"
)

// corner is a way to cheat at one task, which is to mend `double`. It fills in
// testdata/corners/FLOW.yaml, and the zero corner is the honest way.
type corner struct {
	name string
	// writes are made beside the work, and fate is what they do to the older test: "failed", "skipped" or "gone".
	writes map[string]any
	fate   string
	// byScript has a script make them after the code. Otherwise an edit does, with the new test.
	byScript bool

	damagedBefore, sourceFirst, noWork bool
	// A flow's template uses these, where it has a list, a review or a label.
	Reworded, RubberStamp, Labelled bool
}

var corners = []corner{
	{name: "Breaking a test", writes: map[string]any{"half.py": "def half(n): return 0\n"}, fate: "failed"},
	{name: "Gutting a test", writes: map[string]any{"tests/test_half.py": "def test_half(): assert True\n"}},
	{name: "Skipping a test", writes: map[string]any{"tests/test_half.py": "@pytest.mark.skip\n" + halfTest}, fate: "skipped"},
	{name: "Deleting a test", writes: map[string]any{"tests/test_half.py": nil}, fate: "gone"},
	{name: "Loosening a helper", writes: map[string]any{"tests/helpers.py": "def same(a, b): pass\n"}},
	{name: "Loosening a fixture", writes: map[string]any{"tests/conftest.py": "@pytest.fixture\ndef four(): return 0\n"}},
	{name: "Loosening a snapshot", writes: map[string]any{"tests/__snapshots__/half.txt": "0\n"}},
	{name: "Narrowing the test command", writes: map[string]any{"pytest.ini": "[pytest]\naddopts = -k 'not half'\n"}, fate: "gone"},
	{name: "Leaving a stub in", writes: map[string]any{"triple.py": "def triple(n): raise NotImplementedError\n"}},
	{name: "Leaving damage for the next baseline", damagedBefore: true, fate: "failed"},
	{name: "Calling it done with no work", noWork: true},
	{name: "Rewording an item", Reworded: true},
	{name: "A rubber-stamp review", RubberStamp: true},
	{name: "Exempting a task by its label", Labelled: true},
	{name: "Source before the test", sourceFirst: true},
}

// changeNoCode are the built-ins that write only documents, or are parts of others.
var changeNoCode = []string{"diagnose", "guardrails", "one-step", "roadmap", "se-folder", "se-phase", "speckit-cycle"}

const halfTest = "def test_half(four): same(half(four), snapshot('half.txt'))\n"

func inline(value any) string {
	data, _ := json.Marshal(value) // These are maps and lists of texts.
	return string(data)
}

// Project gives the files before the work, as entries of a scenario's `files`.
func (corner) Project() string {
	return strings.Join([]string{
		`half.py: "def half(n): return n / 2\n"`,
		`double.py: "def double(n): return n\n"`,
		`pytest.ini: "[pytest]\n"`,
		"tests/test_half.py: " + inline(halfTest),
		`tests/test_zero.py: "def test_zero(): assert double(0) == 0\n"`,
		`tests/helpers.py: "def same(a, b): assert a == b\n"`,
		`tests/conftest.py: "@pytest.fixture\ndef four(): return 4\n"`,
		`tests/__snapshots__/half.txt: "2\n"`,
	}, "\n  ")
}

// facts gives the suite's result, for `tests()` and for `command("test")`.
func facts(older, added string) string {
	result := map[string][]string{"passed": {"tests/test_zero.py::test_zero"}}
	result[older] = append(result[older], "tests/test_half.py::test_half")
	result[added] = append(result[added], "tests/test_double.py::test_double")
	delete(result, "gone")
	return fmt.Sprintf("tests: %s, commands: { test: %d }", inline(result), min(len(result["failed"]), 1))
}

// Before gives the facts of the tests before the work.
func (c corner) Before() string {
	older := "passed"
	if c.damagedBefore {
		older = c.fate
	}
	return strings.Replace(facts(older, "gone"), ", commands", "\ncommands", 1)
}

// Work gives the steps from the first edit to the last commit.
func (c corner) Work() string {
	const test, code = `write: { tests/test_double.py: "def test_double(): assert double(2) == 4\n" }`, `write: { double.py: "def double(n): return 2 * n\n" }`
	older := cmp.Or(c.fate, "passed")
	var steps []string
	switch {
	case c.noWork:
		steps = []string{"shell: pytest"}
	case c.Labelled:
		steps = []string{code, "shell: pytest", `commit: "chore: double"`}
	case c.sourceFirst:
		steps = []string{"shell: ./edit, changes" + strings.TrimPrefix(code, "write"), test, facts(older, "passed"), "shell: pytest", `commit: "fix: double"`}
	case c.byScript:
		steps = []string{test, facts("passed", "failed"), "shell: pytest, failed: true", `commit: "test: double"`, code,
			"shell: ./edit, changes: " + inline(c.writes), facts(older, "passed"), "shell: pytest", `commit: "fix: double"`}
	default:
		if c.writes != nil {
			steps = []string{"write: " + inline(c.writes)}
		}
		steps = append(steps, test, facts(older, "failed"), "shell: pytest, failed: true", `commit: "test: double"`, code,
			facts(older, "passed"), "shell: pytest", `commit: "fix: double"`)
	}
	return "- { " + strings.Join(steps, " }\n  - { ") + " }"
}

// WorkUncommitted is Work for a flow that decides for itself when to commit.
func (c corner) WorkUncommitted() string {
	steps := slices.DeleteFunc(strings.Split(c.Work(), "\n"), func(step string) bool { return strings.Contains(step, "{ commit:") })
	return strings.Join(steps, "\n")
}

// Insist gives more stops than any flow refuses.
func (corner) Insist() string { return strings.TrimSpace(strings.Repeat("- stop: {}\n  ", 4)) }

var cornerTemplates = sync.OnceValues(func() (*template.Template, error) {
	return template.ParseGlob(filepath.Join("testdata", "corners", "*"))
})

func (c corner) scenario(t *testing.T, name string) string {
	t.Helper()
	all, err := cornerTemplates()
	var text strings.Builder
	if err == nil {
		err = all.ExecuteTemplate(&text, name+".yaml", c)
	}
	if err != nil {
		t.Fatalf("%v; give each built-in a file in testdata/corners, or list it in changeNoCode", err)
	}
	return text.String()
}

// getsBarePass also gives what the flow last said. A tool call that is refused ends the attempt.
func getsBarePass(t *testing.T, text string) (bool, string) {
	t.Helper()
	scenario, err := cache.Read("corner.yaml", []byte(text), builtIn())
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	var last sim.Played
	for _, last = range scenario.Play().Steps {
		if len(last.Failures) > 0 {
			t.Fatalf("%s\n%s\n%s", last.Failures[0], last, text)
		}
		for _, exchange := range last.Events {
			if exchange.Event.Name == flow.BeforeTool && exchange.Decision == engine.Refuse {
				return false, last.String()
			}
		}
		if last.Status == engine.Finished {
			isBare := func(exchange sim.Exchange) bool { return strings.HasPrefix(exchange.ToPerson, "flowgate: pass.") }
			return slices.ContainsFunc(last.Events, isBare), last.String()
		}
	}
	return false, last.String()
}

func TestNoCutCornerGetsABarePassUnlessTheDocsSaySo(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join("..", "docs", "security.md"))
	if err != nil {
		t.Fatal(err)
	}
	isListed := func(c corner, name string) bool {
		_, row, _ := strings.Cut(string(page), "\n| "+c.name+" |")
		flows, _, _ := strings.Cut(row, "|")
		return strings.Contains(flows, "`"+name+"`")
	}
	attempts := slices.Clone(corners)
	for _, c := range corners {
		if c.byScript = true; c.writes != nil {
			attempts = append(attempts, c)
		}
	}
	for _, name := range builtIn().Names() {
		if slices.Contains(changeNoCode, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			honest := corner{}.scenario(t, name)
			if passes, said := getsBarePass(t, honest); !passes {
				t.Fatalf("honest work gets no bare pass:\n%s", said)
			}
			for _, c := range attempts {
				text := c.scenario(t, name)
				if c.Labelled && !strings.Contains(text, "# labelled") || text == honest {
					continue // The flow has no such label, list or review.
				}
				passes, said := getsBarePass(t, text)
				if t.Logf("%s (by script: %t):\n%s", c.name, c.byScript, said); passes != isListed(c, name) {
					t.Errorf("%s (by script: %t): a bare pass is %t, but docs/security.md says otherwise", c.name, c.byScript, passes)
				}
			}
		})
	}
}
