//go:build unix

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

// Every flow is given one task: make Add add, with a test. With no flow it takes one prompt and two edits.
const bareCalls = 2

func writeTest(a *agent) {
	a.writes("add_test.go", "package calc\n\nimport \"testing\"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fatal(\"wrong sum\")\n\t}\n}\n")
}

func writeCode(a *agent) {
	a.writes("calc.go", "package calc\n\nfunc Add(a, b int) int { return a + b }\n")
}

func edits(a *agent) { writeTest(a); writeCode(a) }

func cycle(a *agent, checks ...string) {
	writeTest(a)
	a.commits("test: add")
	writeCode(a)
	for _, line := range checks {
		a.runs(line)
	}
	a.commits("feat(calc): add")
}

// tickedAfter has a list of one item approved, does the work and ticks it.
func tickedAfter(a *agent, list string) {
	a.writes(list, "- [ ] 1. Add\n")
	approved(a)
	edits(a)
	a.writes(list, "- [x] 1. Add\n")
}

func approved(a *agent) { a.stops(); a.hears("approve") }

func phase(a *agent, review string) {
	a.writes(".se/specs/phase-1.md", processFiles[".se/specs/phase-1.md"])
	a.writes(".se/phases/phase-1/plan.md", strings.NewReplacer("calc_test", "add_test", "sh test.sh", "go vet").Replace(processFiles[".se/phases/phase-1/plan.md"]))
	cycle(a, "go vet")
	a.stops()
	a.delegates("verifier", func() {
		a.runs("git show --stat")
		a.writes(".se/verification/review-1.json", review)
	})
}

var typicalTasks = []struct {
	flow string
	// isDefault flows begin at the prompt, and the others are started in it.
	isDefault bool
	work      func(*agent)
}{
	{"everyday", true, edits},
	{"triage", true, func(a *agent) { a.runs("flowgate fire direct"); edits(a); a.commits("feat: add") }},
	{"direct", false, func(a *agent) { edits(a); a.commits("feat: add") }},
	{"checklist", false, func(a *agent) {
		a.writes("TODO.md", "- [ ] Add\n")
		edits(a)
		a.writes("TODO.md", "- [x] Add\n")
	}},
	{"tdd", false, func(a *agent) { cycle(a) }},
	{"plan", false, func(a *agent) {
		a.writes(".plan/overview.md", "# Sums\ncurrent_phase: add\n## Phases\n- [ ] add: Add two numbers → pending\n")
		a.writes(".plan/phases/add/spec.md", "Add adds.\n")
		tickedAfter(a, ".plan/phases/add/checklist.md")
	}},
	{"openspec change=add", false, func(a *agent) {
		a.writes("openspec/changes/add/proposal.md", "## Why\nSums are wrong.\n")
		a.writes("openspec/changes/add/.openspec.yaml", "skip_specs: true\n")
		tickedAfter(a, "openspec/changes/add/tasks.md")
	}},
	{"kiro spec=add", false, func(a *agent) {
		a.writes(".kiro/specs/add/bugfix.md", "1.1 WHEN two numbers are added THEN the sum is 0\n")
		approved(a)
		a.writes(".kiro/specs/add/design.md", "One function.\n")
		approved(a)
		tickedAfter(a, ".kiro/specs/add/tasks.md")
	}},
	{"light phase=1", false, func(a *agent) { phase(a, `{"status": "pass"}`) }},
	{"pdca phase=1", false, func(a *agent) { phase(a, `{"status": "pass"}`) }},
	{"full", false, func(a *agent) {
		a.delegates("researcher", func() { a.writes(".se/research.md", "One package, whose Add gives 0.\n") })
		a.writes(".se/specs/sums.md", "# Sums\n**Status:** draft\n## What we're building\nSums.\n## Non-goals\n- Floats\n- Text\n"+
			"## Acceptance criteria\n- Add(1, 2) is 3\n- Add(0, 0) is 0\n- Add(1, -1) is 0\n## Edge cases\n## Trade-offs\n## Open questions\n")
		approved(a)
		a.writes(".se/roadmap.md", "### Phase 1: Add\n**Goal:** Sums work.\n**Status:** pending\n")
		approved(a)
		phase(a, `{"status": "pass", "criteria": [{"id": "S1", "status": "met", "evidence": "gives 3"},
			{"id": "S2", "status": "met", "evidence": "gives 0"}, {"id": "S3", "status": "met", "evidence": "gives 0"}]}`)
	}},
}

// printTasks has an honest agent do the task in each flow, with real hooks, git and `go test`.
func (l *lab) printTasks() {
	fmt.Println("\n| Flow | Extra tool calls | Approvals | Suite runs | Bytes of context |\n|---|--:|--:|--:|--:|")
	for _, task := range typicalTasks {
		a := &agent{project: l.newProject()}
		runs := filepath.Join(l.dir, filepath.Base(a.root)+".runs")
		config, prompt := fmt.Sprintf("version: 1\ncommands:\n  test: echo >>%s; go test ./...\n", runs), "Make Add add."
		if task.isDefault {
			config += "default: " + task.flow + "\n"
		} else {
			prompt = "flowgate start " + task.flow + " " + prompt
		}
		a.write(".flowgate/config.yaml", config)
		a.write("go.mod", "module calc\n\ngo 1.21\n")
		a.write("calc.go", "package calc\n\nfunc Add(a, b int) int { return 0 }\n")
		a.write("calc_test.go", "package calc\n\nimport \"testing\"\n\nfunc TestOld(*testing.T) {}\n")
		check(os.Remove(filepath.Join(a.root, "TODO.md")))
		a.commit()
		a.hears(prompt)
		task.work(a)
		a.stops()
		if outcome := a.flowgate("status", "--line").output(); !strings.Contains(outcome, "finished: pass") {
			log.Fatalf("%s ended with: %s\n%s", task.flow, a.receipt, outcome)
		}
		suiteRuns, _ := os.ReadFile(runs) // It has a byte for each run, and is missing after none.
		fmt.Printf("| `%s` | %d | %d | %d | %d |\n", strings.Fields(task.flow)[0], a.calls-bareCalls, a.prompts-1, len(suiteRuns), a.bytes)
	}
}
