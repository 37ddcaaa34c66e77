package guards

import (
	"encoding/binary"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/flowgate/flowgate/internal/dynamic"
)

// markings pair a request with the only replacements that it may make.
var markings = []struct {
	fixture string
	Marking
	changes []string
}{
	{"tasks.md", Marking{Items: []string{"t002", "T003 tidy  up"}, As: "done"}, []string{"[ ] T002", "[X] T002", "[ ] T003", "[X] T003"}},
	{"tasks.md", Marking{Items: []string{"line 3"}, As: "open"}, []string{"[X] T001", "[ ] T001"}},
	{"tasks.md", Marking{As: "done"}, nil},
	{"overview.md", Marking{Items: []string{"phase2_query"}, As: "complete"}, []string{"[ ] phase2", "[x] phase2", "in_progress (1/3)", "complete"}},
	{"overview.md", Marking{Items: []string{"2"}, As: "in_progress", Count: "2/3"}, []string{"(1/3)", "(2/3)"}},
	{"overview.md", Marking{Items: []string{"phase3_cli"}, As: "in_progress", Count: "0/4"},
		[]string{"→ pending", "→ in_progress (0/4)", "phase: phase2_query", "phase: phase3_cli"}},
	{"overview.md", Marking{Items: []string{"phase1_load"}, As: "pending"}, []string{"[x]", "[ ]", "→ complete", "→ pending"}},
	{"overview.md", Marking{Items: []string{"none yet"}, As: "done"}, []string{"[ ] none", "[x] none"}},
	{"roadmap.md", Marking{Items: []string{"2"}, As: "complete"}, []string{"in-progress", "done"}},
	{"roadmap.md", Marking{Items: []string{"Charts"}, As: "in_progress", Count: "1/2"}, []string{"**: pending", "**: in-progress"}},
	{"test-list.md", Marking{Items: []string{"A1"}, As: "GREEN"}, []string{"RED ", "GREEN "}},
	{"test-list.md", Marking{Items: []string{"U5"}, As: "PENDING"}, []string{"BLOCKED (no token)", "PENDING"}},
	{"test-list.md", Marking{Items: []string{"U3"}, As: "RED", Test: "a.py::b[x|y]"}, []string{"PENDING            | ", "RED            | `a.py::b[x\\|y]`"}},
}

func utf16Saver(order binary.AppendByteOrder) func(string) string {
	return func(content string) string {
		var saved []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + content)) {
			saved = order.AppendUint16(saved, unit)
		}
		return string(saved)
	}
}

// drawHabits picks a way to write and save a file that keeps its meaning.
func drawHabits(t *rapid.T) func(string) string {
	replace := func(pattern, with string) func(string) string {
		return func(content string) string { return regexp.MustCompile(pattern).ReplaceAllString(content, with) }
	}
	var habits []func(string) string
	for _, choices := range [][]func(string) string{
		{replace(`(?m)^( *)- `, "$1* "), replace(`(?m)^( *)- `, "$1+ "), replace(`(?m)^- \[`, "1. [")},
		{replace(`\[x\]`, "[X]"), replace(`\[X\]`, "[✅]")},
		{replace(` \|`, "  \t|"), replace(`(?m)^\|`, "|   ")},
		{func(content string) string {
			return regexp.MustCompile(`(?m)^#+ .*|^\| *id.*`).ReplaceAllStringFunc(content, strings.ToUpper)
		}},
		{func(content string) string {
			return regexp.MustCompile(`\b(RED|GREEN|DONE|PENDING|BLOCKED)\b`).ReplaceAllStringFunc(content, strings.ToLower)
		}},
		{replace(`Tide|Units`, "$0 🌊")},
		{replace(`\n`, "  \n"), replace(`\n\z`, "")},
		{replace(`\n`, "\r\n"), replace(`\n\n`, "\r\n\n")},
		{replace(`\A`, "\ufeff"), utf16Saver(binary.LittleEndian), utf16Saver(binary.BigEndian)},
	} {
		if pick := rapid.IntRange(-1, len(choices)-1).Draw(t, "habit"); pick >= 0 {
			habits = append(habits, choices[pick])
		}
	}
	return func(content string) string {
		for _, habit := range habits {
			content = habit(content)
		}
		return content
	}
}

func TestMarkChangesOnlyTheBytesMeant(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		save := drawHabits(r)
		for _, c := range markings {
			before := fixture(t, c.fixture)
			want := save(strings.NewReplacer(c.changes...).Replace(before))
			p := withFile("f", save(before))
			c.Path = "f"
			for range 2 {
				if err := Mark(p, c.Marking); err != nil {
					r.Fatalf("%+v: %v", c.Marking, err)
				}
			}
			if p.files["f"] != want || p.writes != min(len(c.changes), 1) {
				r.Fatalf("%+v wrote %d times\n%q\nwant\n%q", c.Marking, p.writes, p.files["f"], want)
			}
		}
	})
}

func TestHabitsDoNotChangeWhatIsRead(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		save := drawHabits(r)
		for name, code := range map[string]string{
			"tasks.md":      `map(checklist("f").items, [.text, .line, .done, .tags])`,
			"overview.md":   `phases("f")`,
			"roadmap.md":    `phases("f")`,
			"test-list.md":  `[behaviors("f"), doc("f").frontmatter]`,
			"spec.md":       `[spec("f").vague, spec("f").missing, spec("f").asks]`,
			"plan.md":       `map(plan("f").tasks, [.title, .commit, .verify, .allowed, .forbidden, .verification])`,
			"plan-later.md": `plan("f").gates`,
		} {
			read := func(content string) string {
				value, err := withFile("f", content).eval(code)
				if err != nil {
					r.Fatal(err)
				}
				return strings.ToLower(dynamic.JSON(value))
			}
			if got, want := read(save(fixture(t, name))), read(fixture(t, name)); got != want {
				r.Fatalf("%s:\n got %s\nwant %s", name, got, want)
			}
		}
	})
}

func TestMarkGivesABarePhaseItsStatus(t *testing.T) {
	p := withFile("f", "- [ ] load: Read\n- [ ] query: Ask\n")
	err := Mark(p, Marking{Path: "f", Items: []string{"load"}, As: "in_progress", Count: "0/2"})
	if want := "- [ ] load: Read → in_progress (0/2)\n- [ ] query: Ask\n"; err != nil || p.files["f"] != want {
		t.Errorf("got %q, %v", p.files["f"], err)
	}
}

func TestMarkRefusesAndLeavesTheFile(t *testing.T) {
	for _, c := range [][4]string{
		{"- [ ] parser", "parsr", "done", `f: no item is named "parsr"; did you mean "parser"?`},
		{"- [ ] test\n- [x] test", "test", "done", `f: "test" names the items on lines 1, 2; name one of them as "line 1"`},
		{"- [ ] parser", "parser", "RED", `an item is marked as done or open, not "RED"`},
		{"```\n- [ ] parser\n```", "parser", "done", `f: no item is named "parser"`},
		{fixture(t, "overview.md"), "phase9", "complete", `f: no phase is named "phase9"`},
		{fixture(t, "overview.md"), "1", "later", `a phase is marked as pending, in_progress or complete`},
		{"## Phases\n- [ ] a: A → pending\n- b", "a", "complete", `f:3: expected a phase such as`},
		{fixture(t, "test-list.md"), "U2", "RED", `f: no behavior is named "U2"`},
		{fixture(t, "test-list.md"), "U1", "AMBER", `a behavior is marked as PENDING, RED`},
	} {
		p := withFile("f", c[0])
		err := Mark(p, Marking{Path: "f", Items: []string{c[1]}, As: c[2]})
		if err == nil || !strings.HasPrefix(err.Error(), c[3]) || p.writes > 0 {
			t.Errorf("marking %s wrote %d times and gave %v, want %s", c[1], p.writes, err, c[3])
		}
	}
}
