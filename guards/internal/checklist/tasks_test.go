package checklist

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flowgate/flowgate/guards/internal/source"
)

const outline = `# Plan

- [x] 1. Load
  - Skip blank
    lines
  - _Requirements: 1.1_
- [ ]* 1.1 Fuzz the loader
- [ ] 2. Query
- [-] 2.1 Run ` + "`make index`" + `
- [x]* 2.2 Fuzz the query

## Later

- A remark
- [ ] Tidy
  - [ ] Check
- [ ] Check
- [ ] 20.1 Ship
`

func tasksOf(text string, numbers ...string) Tasks {
	return ReadTasks(source.File{Path: "tasks.md", Text: text}, numbers)
}

func TestAnOutlineHasGroupsByNumberOrByPlace(t *testing.T) {
	none := []string{}
	want := []Task{
		{Name: "1. Load", ID: "1", Line: 3, Done: true, Quoted: none},
		{Name: "1.1 Fuzz the loader", ID: "1.1", Line: 7, Optional: true, Quoted: none},
		{Name: "2. Query", ID: "2", Line: 8, Group: true, Quoted: none},
		{Name: "2.1 Run `make index`", ID: "2.1", Line: 9, Quoted: []string{"make index"}},
		{Name: "2.2 Fuzz the query", ID: "2.2", Line: 10, Done: true, Optional: true, Quoted: none},
		{Name: "Tidy", Line: 15, Group: true, Quoted: none},
		{Name: "Check", Line: 16, Quoted: none},
		{Name: "Check (2)", Line: 17, Quoted: none},
		{Name: "20.1 Ship", ID: "20.1", Line: 18, Quoted: none},
	}
	if diff := cmp.Diff(want, tasksOf(outline).Items); diff != "" {
		t.Error(diff)
	}
}

func TestNumbersChooseTasks(t *testing.T) {
	for numbers, want := range map[string]struct {
		Open    []int
		Unknown string
	}{
		"":      {Open: []int{8, 9, 15, 16, 17, 18}},
		"2":     {Open: []int{8, 9}},
		"1":     {},
		"1.1":   {Open: []int{7}},
		"20 21": {Open: []int{18}, Unknown: "21"},
	} {
		list := tasksOf(outline, strings.Fields(numbers)...)
		var open []int
		for _, task := range list.Open {
			open = append(open, task.Line)
		}
		if !slices.Equal(open, want.Open) || strings.Join(list.Unknown, " ") != want.Unknown {
			t.Errorf("%q: lines %v are open and %v is unknown; want %v", numbers, open, list.Unknown, want)
		}
	}
}

func TestOnlyAChangedPromiseLosesATerm(t *testing.T) {
	for _, edit := range []struct{ from, to, lost string }{
		{"[-]", "[x]", ""},
		{"[ ]* 1.1", "[x]* 1.1", ""},
		{"blank\n    lines", "blank lines\n  - Done in load.go", ""},
		{"- A remark\n", "", ""},
		{"Ship", "Ship (later)", "20.1 Ship"},
		{"[ ] 20.1", "[ ]* 20.1", "20.1 Ship"},
		{"- [ ] 20.1 Ship", "<!-- - [ ] 20.1 Ship -->", "20.1 Ship"},
		{"  - [ ] Check\n", "", "Check (2)"},
		{"    lines\n", "", "1: Skip blank lines"},
	} {
		after := tasksOf(strings.Replace(outline, edit.from, edit.to, 1)).Terms
		lost := slices.DeleteFunc(tasksOf(outline).Terms, func(term string) bool { return slices.Contains(after, term) })
		if got := strings.Join(lost, "; "); got != edit.lost {
			t.Errorf("%q to %q loses %q, want %q", edit.from, edit.to, got, edit.lost)
		}
	}
}
