package guards

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/guards/internal/behaviors"
	"github.com/flowgate/flowgate/guards/internal/checklist"
	"github.com/flowgate/flowgate/guards/internal/phases"
	"github.com/flowgate/flowgate/internal/dynamic"
)

func seed(f *testing.F, fixtures ...string) {
	for _, name := range fixtures {
		f.Add(fixture(f, name))
		f.Add(strings.ReplaceAll(fixture(f, name), "\n", "\r\n"))
	}
}

// fuzzReader holds that a reader takes any file and gives no nil.
func fuzzReader(f *testing.F, read func(*project) (any, error)) {
	f.Fuzz(func(t *testing.T, content string) {
		value, err := read(withFile("f.md", content))
		if err != nil {
			t.Fatal(err)
		}
		if shown := dynamic.JSON(value); strings.Count(shown, `":null`) > strings.Count(shown, `\":null`) {
			t.Fatalf("nil in %s", shown)
		}
	})
}

func FuzzSpec(f *testing.F) {
	seed(f, "spec.md", "plan-later.md")
	fuzzReader(f, func(p *project) (any, error) { return readSpec(p, "f.md", nil) })
}

func FuzzPlan(f *testing.F) {
	seed(f, "plan.md", "plan-later.md")
	fuzzReader(f, func(p *project) (any, error) { return readPlan(p, "f.md", nil) })
}

func FuzzDoc(f *testing.F) {
	seed(f, "test-list.md", "roadmap.md")
	fuzzReader(f, func(p *project) (any, error) {
		doc, err := readDoc(p, "f.md")
		return doc.Sections, err
	})
}

// FuzzVerdict also covers the JSON and YAML readers.
func FuzzVerdict(f *testing.F) {
	f.Add(`{"status": "pass", "new_findings": ["major — a"], "criteria": [{"text": "a", "status": "met"}]}`)
	f.Add("---\nverdict: &v PASS\nalso: [*v, !!str 1, {? a : |\n  b}]\n---\n| Severity |\n|-|\n| HIGH |")
	f.Add("status: fail\nfindings:\n  - severity: nit\n    <<: {text: a}\n")
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"f.md", "f.json", "f.yaml"} {
			v, err := readVerdict(withFile(name, content), []string{name})
			if err != nil || (v.Status == "pass") != (len(v.Reasons) == 0) {
				t.Fatalf("%s: %+v, %v", name, v, err)
			}
		}
	})
}

// fuzzMark holds that marking the first open entry settles that one alone.
func fuzzMark(f *testing.F, openLines func(*project) []int) {
	f.Fuzz(func(t *testing.T, content string) {
		p := withFile("f", content)
		before := openLines(p)
		if len(before) == 0 || Mark(p, Marking{Path: "f", Items: []string{fmt.Sprint("line ", before[0])}, As: "done"}) != nil {
			return
		}
		if after := openLines(p); fmt.Sprint(after) != fmt.Sprint(before[1:]) {
			t.Fatalf("open lines went from %v to %v in %q", before, after, p.files["f"])
		}
	})
}

func linesOf[T any](entries []T, line func(T) int) (lines []int) {
	for _, entry := range entries {
		lines = append(lines, line(entry))
	}
	return lines
}

func FuzzChecklist(f *testing.F) {
	seed(f, "tasks.md", "spec.md")
	f.Add("-[ ] a\n☐ b\n| c | [ ] |\n- [WIP] d\n- e [ ]\n")
	fuzzMark(f, func(p *project) []int {
		list, _ := readChecklist(p, []string{"f"})
		return linesOf(list.Open, func(item checklist.Item) int { return item.Line })
	})
}

func FuzzPhases(f *testing.F) {
	seed(f, "overview.md", "roadmap.md")
	fuzzMark(f, func(p *project) []int {
		list, _ := readPhases(p, "f")
		return linesOf(list.Open, func(phase phases.Phase) int { return phase.Line })
	})
}

func FuzzBehaviors(f *testing.F) {
	seed(f, "test-list.md")
	fuzzMark(f, func(p *project) []int {
		list, _ := readBehaviors(p, "f")
		return linesOf(list.Open, func(b behaviors.Behavior) int { return b.Line })
	})
}

func FuzzTaskList(f *testing.F) {
	seed(f, "tasks.md")
	f.Add("- [ ] 1. a\n  - [ ]* 1.1 `b`\n    - detail\n| [ ] | [x] |\n")
	fuzzReader(f, func(p *project) (any, error) { return readTaskList(p, "f.md", []string{"1"}) })
}
