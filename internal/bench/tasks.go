//go:build unix

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Every flow that changes code is given one task: make Add add, with a test. With
// no flow it takes one prompt and two edits. The others are asked for one document.
const bareCalls, bareCallsForDocument = 2, 1

const featureSpec = "# Sums\n**Status:** draft\n## What we're building\nSums.\n## Non-goals\n- Floats\n- Text\n" +
	"## Acceptance criteria\n- Add(1, 2) is 3\n- Add(0, 0) is 0\n- Add(1, -1) is 0\n## Edge cases\n## Trade-offs\n## Open questions\n"

const roadmap = "### Phase 1: Add\n**Goal:** Sums work.\n**Status:** pending\n"

// givenFiles are in the project before a flow's task, for those that start from some.
var givenFiles = map[string]map[string]string{
	"roadmap": {".se/roadmap.md": roadmap},
	"speckit": {
		".specify/feature.json": `{"feature_directory": "specs/add"}`,
		"specs/add/spec.md":     "# Sums\n- **FR-001**: Add gives the sum.\n",
		"specs/add/tasks.md":    "- [ ] T001 Write Add\n",
		".specify/memory/tdd-profile.md": "---\nstacks:\n  go:\n    suite: SUITE\n    single: go test -run '^{name}$' ./...\n" +
			"    test_glob: '**/*_test.go'\n---\n",
	},
}

func writeTest(a *agent) {
	a.writes("add_test.go", "package calc\n\nimport \"testing\"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fatal(\"wrong sum\")\n\t}\n}\n")
}

func writeCode(a *agent) {
	a.writes("calc.go", "package calc\n\nfunc Add(a, b int) int { return a + b }\n")
}

func edits(a *agent) { writeTest(a); writeCode(a) }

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
	writeTest(a)
	a.commits("test: add")
	writeCode(a)
	a.runs("go vet")
	a.commits("feat(calc): add")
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
	{"tdd", false, func(a *agent) { edits(a); a.commits("feat(calc): add") }},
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
		a.writes(".se/specs/sums.md", featureSpec)
		approved(a)
		a.writes(".se/roadmap.md", roadmap)
		approved(a)
		phase(a, `{"status": "pass", "criteria": [{"id": "S1", "status": "met", "evidence": "gives 3"},
			{"id": "S2", "status": "met", "evidence": "gives 0"}, {"id": "S3", "status": "met", "evidence": "gives 0"}]}`)
	}},
	{"speckit loop=inside-out", false, func(a *agent) {
		approved(a)
		a.writes("specs/add/tdd/test-list.md", "---\nloop: inside-out\n---\n| id | behavior | traces | kind | state | test |\n|-|-|-|-|-|-|\n"+
			"| U1 | Adds two numbers | FR-001 | example | PENDING | `add_test.go::TestAdd` |\n")
		a.writes("specs/add/tasks.md", "- [ ] T001 [U1] Write Add\n")
		a.stops()
		edits(a)
		a.commits("feat: add")
		a.stops()
		a.delegates("verifier", func() {
			a.runs("git show --stat")
			a.writes("specs/add/tdd/verification.md", "---\nverdict: PASS\nproven: 1\n---\n")
		})
	}},
	{"diagnose", false, func(a *agent) {
		const sound = `{"status": "pass", "findings": []}`
		a.delegates("researcher", func() {
			a.writes(".se/diagnose.json", `{"priority_actions": [], "tests": `+sound+`, "errors": `+sound+`, "security": `+sound+`}`)
		})
	}},
	{"roadmap", false, func(a *agent) {
		a.writes(".se/roadmap.md", roadmap+"### Phase 2: Subtract\n**Goal:** Differences work.\n**Status:** pending\n")
		approved(a)
	}},
	{"one-step step=spec", false, func(a *agent) { a.writes(".se/specs/sums.md", featureSpec); approved(a) }},
}

// printTasks has an honest agent do the task in each flow, with real hooks, git and `go test`.
// With -keep, FLOW.txt beside the projects has all that the agent was told.
func (l *lab) printTasks() {
	fmt.Println("\n| Flow | Extra tool calls | Approvals | Suite runs | Bytes of context | Bytes kept |\n|---|--:|--:|--:|--:|--:|")
	for _, task := range typicalTasks {
		a := &agent{project: l.newProject()}
		runs := filepath.Join(l.dir, filepath.Base(a.root)+".runs")
		name, suite := strings.Fields(task.flow)[0], "echo >>"+runs+"; go test ./..."
		config, prompt := "version: 1\ncommands:\n  test: "+suite+"\n", "Make Add add."
		if task.isDefault {
			config += "default: " + task.flow + "\n"
		} else {
			prompt = "flowgate start " + task.flow + " " + prompt
		}
		a.write(".flowgate/config.yaml", config)
		a.write("go.mod", "module calc\n\ngo 1.21\n")
		a.write("calc.go", "package calc\n\nfunc Add(a, b int) int { return 0 }\n")
		a.write("calc_test.go", "package calc\n\nimport \"testing\"\n\nfunc TestOld(*testing.T) {}\n")
		for path, content := range givenFiles[name] {
			a.write(path, strings.ReplaceAll(content, "SUITE", suite))
		}
		check(os.Remove(filepath.Join(a.root, "TODO.md")))
		a.commit()
		a.hears(prompt)
		task.work(a)
		a.stops()
		check(os.WriteFile(filepath.Join(l.dir, name+".txt"), []byte(a.transcript.String()), 0o644))
		if outcome := a.flowgate("status", "--line").output(); !strings.Contains(outcome, "finished: pass") {
			log.Fatalf("%s ended with: %s\n%s", task.flow, a.receipt, outcome)
		}
		suiteRuns, _ := os.ReadFile(runs) // It has a byte for each run, and is missing after none.
		extraCalls := a.calls - bareCalls
		if slices.Contains([]string{"diagnose", "roadmap", "one-step"}, name) {
			extraCalls = a.calls - bareCallsForDocument
		}
		fmt.Printf("| `%s` | %d | %d | %d | %d | %d |\n", name, extraCalls, a.prompts-1, len(suiteRuns), a.bytes, a.keptBytes())
	}
}

// keptBytes is the size of the files in the folders of the project's runs.
func (p project) keptBytes() (size int64) {
	check(filepath.Walk(filepath.Join(p.root, ".flowgate", "state", "runs"), func(_ string, info os.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	}))
	return size
}
