package guards

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/flowgate/flowgate/engine/world"
)

func TestChecklistCounts(t *testing.T) {
	for content, want := range map[string]string{ // done, total, optional
		"- [x] a\n* [X] b\n+ [✅] c\n1. [✔️] d\n2) [ x] e":    "[5,5,0]",
		"- [ ] a\n- [] b\n- [-] c\n- [~] d\n- [⚠️] e\n- [ ]": "[0,6,0]",
		"- [P] a\n- [1] b\n- [x](url)\n- [ab] c":             "[0,0,0]",
		"- [ ]* a\n- [x]* b\n- [ ]**c**\n- [ ]glued":         "[1,3,1]",
		"- [ ] retry [X]/3": "[0,1,0]",
		"> - [ ] a\n\n## [x] b\n- a\n\t- b\n\t\t- [ ] c":       "[1,3,0]",
		"```\n- [ ] a\n```\n<!--\n- [ ] b\n-->\n\n    - [ ] c": "[0,0,0]",
		"- [x] a\n  ~~~\n  - [ ] b\n  ~~~":                     "[1,1,0]",
		"- [x] a\n```\n- [ ] unclosed":                         "[1,2,0]",
		"- [x] a\n  ```\n  - [ ] unclosed\n- [x] c":            "[2,3,0]",
		"- [x] a\n<!-- unclosed\n- [ ] b":                      "[1,2,0]",
		"<details>\n- [ ] a\n</details>":                       "[0,1,0]",
		"**Later**\n4. [ ] a\n- [x] b\n        - [ ] c":        "[1,3,0]",
		"---\nnote: x\n- [ ] a\n---\n- [x] b":                  "[1,2,0]",
		"- [x] a\n-\u00a0[\u00a0]\u00a0b\n\n\ufeff- [ ] c":     "[1,3,0]",
		"- [x] a\r- [ ] b\r":                                   "[1,2,0]",
	} {
		t.Run(content, func(t *testing.T) {
			withFile("f", content).expect(t, map[string]string{`let c = checklist("f"); [c.done, c.total, len(c.optional)]`: want})
		})
	}
}

func TestChecklistSeesBoxesThatNoRendererDraws(t *testing.T) {
	const query = `let c = checklist("f"); [c.done, map(c.open, .text)]`
	for _, line := range []string{
		"-[ ] b", "• [ ] b", "– [ ] b", "[ ] b", "1.[ ] b", "a) [ ] b", "\x95 [ ] b", "-\xa0[ ] b", "- ☐ b", "⬜\ufe0f b", "- ［\u3000］ b", `- \[ \] b`,
		"- **[ ]** b", "\x1b[1;31m- [ ] b", "- [WIP] b", "- [In progress] b", "- b [ ]", "| 1 | b | [ ] |", "| ☐ b | c |",
	} {
		withFile("f", "- [x] a\n"+line+"\n").expect(t, map[string]string{query: `[1,["b"]]`, `checklist("f").items[0].text`: `"a"`})
	}
	for _, line := range []string{"-[x] b", "- ☑ b", "- [DONE] b", "| b | [x] |", "- ✅ b", "- [Completed] b"} {
		withFile("f", "- [x] a\n"+line+"\n").expect(t, map[string]string{query: `[2,[]]`})
	}
	for _, line := range []string{
		"Write `[ ]` for a task", "- `[ ]` open", "- [ ]* b", "[ ] = open", "| default | [] |", "| `[ ]` | open |", "- [todo](todo.md)", "- ~~[ ] b~~", "![ ](a.png)", "- use a[ ]",
		"# [WIP] Release plan", "## [TODO]", "- ⬜ Not started", "| [ ] | to do |", "[ ] means open, [x] means done.", "| Export | ☐ | ☑ |",
	} {
		withFile("f", "- [x] a\n\n"+line+"\n").expect(t, map[string]string{query: `[1,[]]`})
	}
	withFile("f", "- ✅ fast\n- ❌ small\n").expect(t, map[string]string{`checklist("f").complete`: "false"})
	for content, open := range map[string]string{
		"- [x] a\n- [ ](later)\n":                                    `"(later)"`,
		"- [x] a\n-\x00 \x00[\x00 \x00]\x00 \x00b\x00\n\x00":         "",
		"\xff\xfe-\x00 \x00[\x00x\x00]\x00 \x00a\x00\n\x00- [ ] b\n": "",
	} {
		open = cmp.Or(open, `"(this line is in another encoding than the file; save the whole file as UTF-8)"`)
		withFile("f", content).expect(t, map[string]string{query: `[1,[` + open + `]]`})
	}
}

func TestLinesMayEndInABareCR(t *testing.T) {
	withFile("f", "# A\r\r## B\r").expect(t, map[string]string{`map(grep("^## ", "f"), .line)`: "[3]"})
}

func TestDataNamesANoBreakSpace(t *testing.T) {
	_, err := readData(withFile("f.yaml", "a:\u00a01\nb: 2\n"), "f.yaml")
	if err == nil || !strings.Contains(err.Error(), "f.yaml:1: this is a no-break space") {
		t.Errorf("got %v", err)
	}
}

func TestChecklistNeedsItsFilesAndAnItem(t *testing.T) {
	p := &project{files: map[string]string{"a.md": "- [x] a", "b.md": "- [x] b", "none.txt": "- [ ]* later"}}
	p.expect(t, map[string]string{
		`checklist("*.md", ["a.md"]).total`:     "2",
		`checklist("a.md", "x/*.md").complete`:  "true",
		`checklist("a.md", "gone.md").complete`: "false",
		`checklist("none.txt").complete`:        "false",
		`checklist([]).complete`:                "false",
		`checklist("")`:                         `{"exists":false,"total":0,"done":0,"items":[],"open":[],"optional":[],"complete":false}`,
	})
}

func TestChecklistIDsAndTags(t *testing.T) {
	withFile("f", fixture(t, "tasks.md")).expect(t, map[string]string{
		`map(checklist("f").items, [.id, .tags, .line])`: `[["T001",["P","US1","U1"],3],["T002",["US1","U1","U3"],4],["T003",[],6]]`,
		`checklist("f").open[0].section`:                 `"Phase 1: Units"`,
	})
}

func TestVerdict(t *testing.T) {
	const table = "\n## Findings\n| # | Severity | Finding |\n|-|-|-|\n| 1 | %s | weak assert |\n"
	report := func(front, severity string) string { return "---\n" + front + "\n---" + fmt.Sprintf(table, severity) }
	for _, c := range [][3]string{
		{"pass", "v.json", `{"status": "PASS", "new_findings": ["nit — a.go:1 — name", "High memory use", "majority rule"], "unmet_criteria": []}`},
		{"partial", "v.json", `{"status": "partial"}`},
		{"partial", "v.json", `{"status": "pass", "new_findings": ["major — a.go:1 — slow"]}`},
		{"partial", "v.json", `{"status": "pass", "unmet_criteria": ["AC2"]}`},
		{"partial", "v.json", `{"status": "pass", "tdd_compliance": {"compliant": false}}`},
		{"partial", "v.json", `{"status": "pass", "findings": [{"severity": "scary", "problem": "x"}]}`},
		{"fail", "v.json", `{"status": "pass", "new_findings": ["**Blocker**: data loss"]}`},
		{"fail", "v.json", `{"status": "pass", "findings": ["[blocker] data loss"]}`},
		{"fail", "v.json", `{"status": "pass", "findings": "blocker data loss"}`},
		{"fail", "v.json", `{"status": "pass", "findings": {"blocker": ["data loss"]}}`},
		{"fail", "v.json", `{"status": "fail", "status": "pass"}`},
		{"fail", "v.json", `{"status": "pass", "Verdict": "fail"}`},
		{"fail", "v.json", `{"status": "pass?"}`},
		{"fail", "v.json", `{"status": "!pass"}`},
		{"fail", "v.json", `{"status": ["pass"]}`},
		{"fail", "v.json", `{"status": "pass"`},
		{"fail", "v.json", `{"status": "pass", "findings": ["a.go:3 — blocker — data loss"]}`},
		{"fail", "v.json", `["pass"]`},
		{"fail", "v.json", ``},
		{"pass", "v.json", `{"status": "pass", "tests": {"status": "passed"}, "criteria": [{"text": "a", "status": "unverified"}]}`},
		{"partial", "v.json", `{"status": "pass", "tests": {"status": "not_run"}}`},
		{"fail", "v.json", `{"status": "pass", "tests": {"status": "failed"}}`},
		{"fail", "v.json", `{"status": "incomplete"}`},
		{"pass", "v.json", `{"review": "complete", "findings": [], "criteria": [{"text": "a", "status": "met"}]}`},
		{"partial", "v.json", `{"review": "complete", "criteria": [{"text": "a", "status": "unverified"}]}`},
		{"fail", "v.json", `{"review": "complete", "findings": [{"severity": "blocker", "problem": "x"}]}`},
		{"fail", "v.json", `{"review": "incomplete", "status": "pass"}`},
		{"fail", "v.json", `{"review": "complete"}`},
		{"pass", "v.yaml", "status: pass"},
		{"pass", "v.md", report("verdict: PASS # fine\nhigh_smells: 0", "MED")},
		{"partial", "v.md", report("verdict: PASS_WITH_GAPS", "LOW")},
		{"partial", "v.md", report("verdict: PASS\nlikely: 1", "LOW")},
		{"fail", "v.md", report("verdict: PASS", "**HIGH**")},
		{"fail", "v.md", report("verdict: PASS\ntest_after: 1", "LOW")},
		{"fail", "v.md", report("verdict: PASS\ncriteria_total: 3\ncriteria_covered: 2", "LOW")},
		{"fail", "v.md", report("verdict: BLOCKED", "LOW")},
		{"fail", "v.md", report("verdict: PASS | FAIL", "LOW")},
		{"fail", "v.md", "verdict: PASS"},
	} {
		t.Run(c[2], func(t *testing.T) {
			withFile(c[1], c[2]).expect(t, map[string]string{
				`verdict("v.*").status`:           `"` + c[0] + `"`,
				`len(verdict("v.*").reasons) > 0`: fmt.Sprint(c[0] != "pass"),
			})
		})
	}
	p := &project{files: map[string]string{"a.json": `{"status": "pass"}`, "b.json": `{"status": "partial", "unmet_criteria": ["AC2"]}`}}
	p.expect(t, map[string]string{
		`verdict(files("*.json")).status`:       `"partial"`,
		`verdict("a.json", "b.json").unmet`:     `["AC2"]`,
		`verdict("a.json", "gone.json").status`: `"fail"`,
		`verdict(files("*.yaml")).status`:       `"fail"`,
	})
}

func TestDocAndData(t *testing.T) {
	p := &project{files: map[string]string{
		"list.md": fixture(t, "test-list.md"),
		"a.md":    "---\ntitle: a: b\n---\nTop\n===\n## The **Goal**\n## Risks:\n\none\n### Deep\ntwo\n\n## End\n",
		"a.json":  "\ufeff{\"n\": 2.0, \"big\": 9007199254740993, \"x\": [1.5, null]}",
		"a.yaml":  "base: &b {k: 1, j: 1}\nuse:\n  k: 2\n  <<: *b\nzip: 010\non: 0.50\n",
		"empty":   "# nothing\n",
	}}
	p.expect(t, map[string]string{
		`doc("list.md").frontmatter`:     `{"feature":"003-tides","planned_at":"0123456","spec_criteria":2,"updated_at":"12345e6"}`,
		`doc("a.md").sections.risks`:     `"one\n### Deep\ntwo"`,
		`doc("a.md").sections["Risks:"]`: `"one\n### Deep\ntwo"`,
		`doc("a.md").sections.nothing`:   `""`,
		`doc("a.md").headings`:           `["Top","The **Goal**","Risks:","Deep","End"]`,
		`doc("a.md").lines`:              `13`,
		`doc("gone")`:                    `{"exists":false,"text":"","lines":0,"headings":[],"sections":{},"frontmatter":{}}`,
		`data("a.json")`:                 `{"big":9007199254740993,"n":2,"x":[1.5,null]}`,
		`data("a.yaml")`:                 `{"base":{"j":1,"k":1},"on":0.5,"use":{"j":1,"k":2},"zip":"010"}`,
		`[data("gone"), data("empty")]`:  `[{},{}]`,
	})
}

func TestPathsAndChanges(t *testing.T) {
	withFile("src/a.go", "").expect(t, map[string]string{
		`[exists("src/*.go"), exists("empty-folder"), exists("src/a.go", "b"), exists(""), exists([])]`: `[true,true,false,false,false]`,
		`files("**/*.go", ["src/a.go"])`:                   `["src/a.go"]`,
		`changed()`:                                        `["a.go"]`,
		`within(["a.go", "d/b.md"], ["*.go", ["x"]])`:      `["a.go"]`,
		`outside(["a.go", "d/b.md", "c"], "*.go", "d/**")`: `["c"]`,
		`within(changed("work"), [])`:                      `[]`,
	})
}

func TestNotes(t *testing.T) {
	p := &project{files: map[string]string{
		"TODO.md": "- [x] lexer\n\n- [ ] parser\n", "done.md": "- [x] a", "prose.md": "hello",
		"v.json": `{"status": "pass", "new_findings": ["major — a.go:1 — slow"]}`,
	}, tests: world.TestResult{Status: world.TestsFailed, Failed: []string{"TestA", "TestB"}, Tail: "want 2\n"}}
	for code, want := range map[string]string{
		`checklist("TODO.md")`:  "1 of 2 items open:\n  TODO.md:3: parser",
		`checklist("done.md")`:  "",
		`checklist("gone.md")`:  "gone.md does not exist",
		`checklist("prose.md")`: `no items in prose.md; an item is a line such as "- [ ] text"`,
		`exists("*.go")`:        "no file matches *.go",
		`data("gone.json")`:     "gone.json does not exist",
		`verdict("v.json")`:     "the verdict is partial:\n  v.json: major: a.go:1 — slow",
		`tests()`:               "2 tests failed: TestA, TestB\n  want 2",
		`command("lint")`:       "lint exited with code 2\n" + strings.Repeat("  noise\n", 29) + "  a.go:3: unused",
		`fresh("v.json")`:       "v.json is older than a.go",
	} {
		if got := p.said(code); got != want {
			t.Errorf("%s noted\n%s\nwant\n%s", code, got, want)
		}
	}
}

func TestNotesStayShort(t *testing.T) {
	note := withFile("f", strings.Repeat("- [ ] "+strings.Repeat("long ", 200)+"\n", 1000)).said(`checklist("f")`)
	if len(note) > 3500 || !strings.HasSuffix(note, "and 985 more") {
		t.Errorf("a note of %d bytes ends %q", len(note), note[len(note)-40:])
	}
}

func TestUnreadableFilesNameTheLineOrLimit(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	for _, c := range [][3]string{
		{"f.json", "{\r\n\"a\": 1,\r\n}", "f.json:3: not valid JSON"},
		{"f.json", "{\"a\": 1,\n\"a\": 2}", `f.json:2: the key "a" is given twice`},
		{"f.json", strings.Repeat("[", 200) + strings.Repeat("]", 200), "limit of 100 levels"},
		{"f.yaml", "a: 1\n# c\r\nb: [\n", "f.yaml:3: invalid YAML"},
		{"f.yaml", "a: 1\n---\na: 2\n", "f.yaml:2: the file holds a second YAML document"},
		{"f.yaml", "a: *nothing\n", "f.yaml:1: YAML reads *nothing as an alias"},
		{"f.yaml", "a: " + strings.Repeat("[", 200), "limit of 100 levels"},
		{"f.yaml", strings.Repeat("k:\n- a: 1\n", 5001), "limit of 5000 keys"},
		{"f.json", strings.Repeat("[", 20_000), "limit of 100 levels"},
		{"f.yaml", strings.Repeat("-\n", 6000), "limit of 5000 values"},
		{"f.yaml", "{" + strings.Repeat("a,", 6000) + "}", "limit of 5000"},
		{"f.yaml", bomb, "limit of 1000000 values"},
		{"f.yaml", strings.Repeat("# comment\n", 1<<17), "limit of 1 MB"},
		{"f.json", strings.Repeat(" ", mostFileBytes+1), "limit of 16 MB"},
	} {
		if _, err := withFile(c[0], c[1]).eval(`data("` + c[0] + `")`); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestPendingCommandsStayRecognizable(t *testing.T) {
	for _, code := range []string{`command("lint")`, `tests()`} {
		if _, err := (&project{err: world.ErrPending}).eval(code); !errors.Is(err, world.ErrPending) {
			t.Errorf("%s: %v", code, err)
		}
	}
}
