package guards

import (
	"strings"
	"testing"
)

func TestPhases(t *testing.T) {
	withFile("f", fixture(t, "overview.md")).expect(t, map[string]string{
		`map(phases("f").items, [.number, .id, .status, .count])`:                         `[[1,"phase1_load","complete",""],[2,"phase2_query","in_progress","1/3"],[3,"phase3_cli","pending",""]]`,
		`let p = phases("f"); [p.total, p.done, p.complete, p.current.title, p.problems]`: `[3,1,false,"Next tide: high → low",[]]`,
	})
	withFile("f", fixture(t, "roadmap.md")).expect(t, map[string]string{
		`map(phases("f").items, [.number, .title, .status])`:                 `[[1,"Stations","complete"],[2,"Next tide","in_progress"],[3,"Charts","pending"]]`,
		`let c = phases("f").current; [c.id, c.goal, c.depends_on, c.scope]`: `["2","Give the next tide.","Phase 1","high and low\nStatus: shown as an arrow"]`,
	})
	withFile("f", "- [ ] a: A → complete\n- [x] b: B → pending\n").expect(t, map[string]string{
		`map(phases("f").items, .status)`: `["in_progress","complete"]`,
		`phases("gone").complete`:         `false`,
	})
}

func TestBehaviors(t *testing.T) {
	withFile("f", fixture(t, "test-list.md")).expect(t, map[string]string{
		`behaviors("f").counts`: `{"PENDING":1,"RED":1,"GREEN":0,"DONE":1,"BASELINE":1,"BLOCKED":1,"DROPPED":1}`,
		`let b = behaviors("f"); [b.total, b.complete, map(b.open, .id), b.unplaced[0].text, b.problems]`: `[6,false,["A1","U3","U5"],"A leap second",[]]`,
		`let c = behaviors("f").current; [c.outer, c.test_file, c.test_name]`:                             `[true,"tests/test_cli.py","test_next"]`,
		`let u = behaviors("f").items[1]; [u.text, u.traces, u.section]`:                                  `["Splits on | and tabs",["AC-1","FR-2"],"tides.py"]`,
		`map(behaviors("f").items[4:], .reason)`:                                                          `["no token","descoped"]`,
	})
	const done = "id | state\n-|-\nU1 | done\n"
	withFile("f", done).expect(t, map[string]string{`behaviors("f").complete`: "true"})
	withFile("f", done+"\n| U2 | PENDING |\n").expect(t, map[string]string{`behaviors("f").current.id`: `"U2"`})
}

func TestSpec(t *testing.T) {
	withFile("f", fixture(t, "spec.md")).expect(t, map[string]string{
		`let s = spec("f"); [s.title, s.status, s.goal, s.missing, len(s.non_goals)]`: `["Next tide","accepted","Give the next tide.",[],1]`,
		`map(spec("f").criteria, [.id, .line, .vague])`:                               `[["",11,""],["AC2",13,"works correctly"],["",15,""]]`,
		`spec("f").asks`: `[{"text":"which exit code?","line":14}]`,
	})
	withFile("f", "## goal\nx\n```\n## Out of Scope\n```").expect(t, map[string]string{`spec("f").missing`: `["Acceptance Criteria","Out of Scope"]`})
	withFile("f", "## What we’re building\n## 2. Non Goals\n## Tradeoffs\n## Edge cases (known)").expect(t,
		map[string]string{`spec("f").missing`: `["Acceptance criteria","Open questions"]`})
}

func TestAFlowsOwnWordListsReplaceTheDefaults(t *testing.T) {
	const text = "## Goal\n## Acceptance Criteria\n- It works well\n- It is user friendly\n" +
		"## Tasks\n### Task 1: Fix the Hot-Patch\n"
	withFile("f", text).expect(t, map[string]string{
		`map(spec("f", {vague: ["User-friendly", ""]}).criteria, .vague)`: `["","User-friendly"]`,
		`spec("f", {vague: []}).vague`:                                    `[]`,
		`spec("f", {vague: []}).missing`:                                  `["Out of Scope"]`,
		`spec("f", {phase_sections: ["goal", "Security"]}).missing`:       `["Security"]`,
		`spec("f", {phase_sections: []}).missing`:                         `[]`,
		`plan("f", {bug_words: ["hot patch"]}).tasks[0].bug_words`:        `["hot patch"]`,
		`plan("f", {}).tasks[0].bug_words`:                                `["fix"]`,
	})
}

func TestOnlyAVerificationThatIsToSucceedIsACommand(t *testing.T) {
	for field, want := range map[string]string{
		"`go test ./a`":                        `"go test ./a"`,
		"Run `go vet ./...`; it is silent":     `"go vet ./..."`,
		"`make lint`, and `make test` pass":    `"make lint && make test"`,
		"`pytest`":                             `"pytest"`,
		"`tide nowhere` exits 1":               `""`,
		"`README.md` lists the ports":          `""`,
		"Open the page and look at `the list`": `""`,
		"`unclosed":                            `""`,
	} {
		withFile("f", "### Task 1: A\n- **Verification:** "+field+"\n").expect(t, map[string]string{`plan("f").tasks[0].command == ` + want: "true"})
	}
}

func TestPlan(t *testing.T) {
	withFile("f", fixture(t, "plan.md")).expect(t, map[string]string{
		`let p = plan("f"); [p.verify, p.complexity, p.gates_declared, p.problems, p.asks[0].text]`: `["","medium",true,[],"is 24:00 allowed?"]`,
		`map(plan("f").tasks, [.title, .type, .verify, .no_test, .bug_words])`:                      `[["Add a prefix fixture","chore","none","",[]],["Midnight","fix","","",["crashes"]],["Manual","docs","","prose only",[]]]`,
		`map(plan("f").tasks, [.allowed, .forbidden])`:                                              `[[["testdata/**","*.{mod,sum}"],[]],[["query/**","app/[[...slug]]/page.tsx"],["cmd/**"]],[[],[]]]`,
		`plan("f").tasks[0].verification`:                                                           `"go vet ./..."`,
		`plan("f").tasks[1].gates`:                                                                  `[{"task":2,"kind":"schema-migration","reason":"Rewrites the station file","confirmation":"Rewrite it?"}]`,
	})
	withFile("f", fixture(t, "plan-later.md")).expect(t, map[string]string{
		`map(plan("f").tasks, [.id, .title, .type, len(.gates)])`:             `[["1","Find the next tide","feat",0],["2","Drop the old cache","refactor",1]]`,
		`let p = plan("f"); [p.files, p.proof, p.gates_declared, p.problems]`: `[["query/next.go","query/next_test.go"],"go test ./...",true,[]]`,
		`[len(spec("f").criteria), spec("f").missing]`:                        `[2,[]]`,
	})
	for above, want := range map[string]string{
		"[[ VERIFY: eval ]]":                                    `["eval",false,0,[]]`,
		"risk_gates: []\n- a remark":                            `["",true,0,[]]`,
		"---\nrisk_gates:\n- {task: 1}\n---":                    `["",true,1,[]]`,
		"risk_gates:\n  - task: 1\n\n  - task: 1\n\n- a remark": `["",true,2,[]]`,
	} {
		withFile("f", above+"\n### Task 1: a\n").expect(t, map[string]string{`let p = plan("f"); [p.verify, p.gates_declared, len(p.gates), p.problems]`: want})
	}
}

func TestWhatIsNotUnderstoodGetsItsLineAndForm(t *testing.T) {
	const rows = "| id | state |\n|-|-|\n| U1 | DONE |\n"
	for _, c := range [][3]string{
		{"phases", "hello", "f: no phases; expected"},
		{"phases", "## Phases\n- [x] a: A\n- b: B", "f:3: expected a phase such as"},
		{"phases", "- [x] ../a: A", "f:1: expected a phase such as"},
		{"phases", "- [x] a: A\n- [x] A: B", "f:2: phase A is also on line 1"},
		{"phases", "### Phase 1: A\n**Status:** not done", `f:2: expected "**Status:** pending"`},
		{"phases", "### Phase 1: A\n### Phase 2: B\n**Status:** done", "f:1: phase 1 has no status"},
		{"behaviors", "hello", "f: no behaviors; expected"},
		{"behaviors", rows + "| U2 | FINISHED |", `f:4: the state of U2 is "FINISHED"; expected PENDING`},
		{"behaviors", rows + "| U1 | DONE |", "f:4: U1 is also on line 3"},
		{"behaviors", rows + "| U2 | DONE | x |", "f:4: 3 cells for 2 columns"},
		{"behaviors", rows + "\n| id | behavior | status |\n|-|-|-|", "f:5: expected the columns"},
		{"plan", "risk_gates: []", "f: no tasks; expected"},
		{"plan", "## Task 1: a [[VERIFY: maybe]]", `f:1: VERIFY is "maybe"`},
		{"plan", "## Task 1: a\n\nrisk_gates:\n  - task: 7", "f:3: the gate"},
		{"plan", "## Task 1: a\n\nrisk_gates:\n  - task: 1\n    reason: a: b", "f:5: invalid YAML"},
		{"plan", "## Task 1: a\n## Risks\n- loses data", `f:3: expected a risk to end with "confirm: yes"`},
	} {
		p := withFile("f", c[1])
		if said := p.said(c[0] + `("f")`); !strings.Contains(said, c[2]) {
			t.Errorf("%s of %q said %q, want %q", c[0], c[1], said, c[2])
		}
		if c[0] != "plan" {
			p.expect(t, map[string]string{c[0] + `("f").complete`: "false"})
		}
	}
}
