//go:build unix

package main

import (
	"fmt"
	"log"
	"regexp"
	"slices"
	"strings"
	"time"
)

// workingState is a place in a built-in flow where the agent makes tool calls.
type workingState struct {
	flow string
	// way is what follows `start`: each step is a command of flowgate's, or "stop" for that hook.
	way []string
	// file is one that the agent may edit there.
	file string
}

var workingStates = []workingState{
	{"everyday", []string{"fire direct"}, "calc.go"},
	{"triage", []string{"fire direct"}, "calc.go"},
	{"direct", nil, "calc.go"},
	{"checklist", nil, "calc.go"},
	{"diagnose", nil, ".se/diagnose.json"},
	{"roadmap", nil, ".se/roadmap.md"},
	{"one-step step=spec", nil, ".se/specs/add.md"},
	{"tdd", nil, "calc_test.go"},
	{"tdd", []string{"goto green"}, "calc.go"},
	{"tdd", []string{"goto refactor"}, "calc.go"},
	{"pdca", nil, ".se/phases/phase-1/plan.md"},
	{"pdca", []string{"stop"}, "calc_test.go"},
	{"pdca", []string{"stop", "goto green"}, "calc.go"},
	{"light phase=1", []string{"approve", "stop"}, "calc_test.go"},
	{"full", []string{"stop"}, "calc_test.go"},
	{"full", []string{"stop", "goto green"}, "calc.go"},
	{"plan", []string{"goto draft"}, ".plan/overview.md"},
	{"plan", []string{"goto work"}, "calc.go"},
	{"speckit", []string{"goto consent", "approve", "goto run"}, "calc_test.go"},
	{"speckit", []string{"goto consent", "approve", "goto run", "goto green"}, "calc.go"},
	{"openspec change=add", []string{"goto apply"}, "calc.go"},
	{"kiro spec=add", []string{"goto execute"}, "calc.go"},
}

// processFiles give every built-in something to work on.
var processFiles = map[string]string{
	"calc.go":              "package calc\n",
	"calc_test.go":         "package calc\n\nimport \"testing\"\n\nfunc TestOld(*testing.T) {}\n",
	".se/roadmap.md":       "### Phase 1: Add\n**Goal:** Sums.\n**Status:** in-progress\n### Phase 2: Subtract\n**Goal:** Differences.\n**Status:** pending\n",
	".se/specs/phase-1.md": "## Goal\nSums.\n## Acceptance Criteria\n- Add(1, 2) is 3\n- Add(0, 0) is 0\n## Out of Scope\n- Floats\n",
	".se/phases/phase-1/plan.md": "risk_gates: []\n## Tasks\n### Task 1: Add two numbers\n- **Verification:** `sh test.sh`\n" +
		"- **Commit:** `feat(calc): add`\n- **Allowed paths:** calc.go, calc_test.go\n",
	".plan/overview.md":              "| Phase | Status |\n|---|---|\n| [phase-1](phase-1.md) | pending |\n",
	".plan/phase-1.md":               "- [ ] Add two numbers\n",
	".specify/feature.json":          `{"feature_directory": "feature"}`,
	".specify/memory/tdd-profile.md": "---\nstacks: { go: { suite: sh test.sh, single: sh test.sh, test_glob: \"**/*_test.go\" } }\n---\n",
	"feature/tdd/test-list.md":       "| id | behavior | traces | kind | state | test |\n|-|-|-|-|-|-|\n| U1 | adds | FR-1 | example | PENDING | |\n",
	"openspec/changes/add/tasks.md":  "- [ ] 1.1 Add two numbers\n",
	".kiro/specs/add/tasks.md":       "- [ ] 1. Add two numbers\n",
}

// printStates times the hooks around ordinary calls in each working state.
func (l *lab) printStates(wanted *regexp.Regexp, runs int) {
	states := slices.DeleteFunc(slices.Clone(workingStates), func(state workingState) bool { return !wanted.MatchString("in " + state.flow) })
	if len(states) == 0 {
		return
	}
	fmt.Println("\n| State | Before an edit | After | Before a read | After | Before a shell call | After |\n|---|--:|--:|--:|--:|--:|--:|")
	p := l.largeProject(1)
	for i, state := range states {
		p.session = fmt.Sprint("state", i)
		place := p.reach(state)
		row := "| `" + place + "` |"
		// Before and after an edit, the file is another.
		edits, content := 0, processFiles[state.file]
		save := func() time.Duration {
			edits++
			p.write(state.file, content+strings.Repeat("\n", edits%2+1))
			return 0
		}
		for i, call := range []func(string) process{
			func(event string) process { return p.edit(event, state.file) }, p.read, p.shellCall,
		} {
			before, after := call("PreToolUse"), call("PostToolUse")
			before.check(place)
			after.check(place)
			between := func() time.Duration { return 0 }
			if i == 0 {
				between = save
			}
			times := interleave(runs, before.time, between, after.time, p.empty().time)
			row += fmt.Sprintf(" %.1f | %.1f |", times[0]/times[3], times[2]/times[3])
		}
		if now := p.place(); now != place {
			log.Fatalf("ordinary calls moved the run from %s to %s", place, now)
		}
		fmt.Println(row)
		p.git("checkout", "-q", ".")
		p.git("clean", "-qfd")
	}
}

func (p project) reach(state workingState) (place string) {
	p.flowgate(strings.Fields("start " + state.flow)...).output()
	for _, step := range state.way {
		if step == "stop" {
			p.hook("Stop", "").output()
		} else {
			p.flowgate(strings.Fields(step)...).output()
		}
	}
	return p.place()
}

func (p project) place() string {
	return strings.TrimSpace(strings.TrimPrefix(p.flowgate("status", "--line").output(), "flowgate"))
}
