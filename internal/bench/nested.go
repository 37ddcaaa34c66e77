//go:build unix

package main

import (
	"log"
	"strings"
)

// nested is a Go project in the middle of a roadmap: full, running pdca, running
// tdd, with a failing test to make pass.
func (l *lab) nested() project {
	p := l.newProject()
	p.write("go.mod", "module calc\n\ngo 1.21\n")
	p.write("calc.go", "package calc\n")
	p.write("calc_test.go", "package calc\n\nimport \"testing\"\n\nfunc TestOld(*testing.T) {}\n")
	p.write(".se/roadmap.md", "### Phase 1: Add\n**Goal:** Sums.\n**Status:** in-progress\n### Phase 2: Subtract\n**Goal:** Differences.\n**Status:** pending\n")
	p.write(".se/specs/phase-1.md", "## Goal\nSums.\n## Acceptance Criteria\n- Add(1, 2) is 3\n- Add(0, 0) is 0\n## Out of Scope\n- Floats\n")
	p.write(".se/phases/phase-1/plan.md", "risk_gates: []\n## Tasks\n### Task 1: Add two numbers\n- **Verification:** `go test ./...`\n"+
		"- **Commit:** `feat(calc): add`\n- **Allowed paths:** calc.go, calc_test.go\n")
	p.commit()
	p.flowgate("start", "full").output()
	p.hook("Stop", "").output()
	p.write("calc_test.go", "package calc\n\nimport \"testing\"\n\nfunc TestOld(*testing.T) {}\n\nfunc TestAdd(t *testing.T) { t.Fail() }\n")
	p.flowgate("fire", "red").output()
	if place := p.flowgate("status", "--line").output(); !strings.HasSuffix(place, "> pdca.do > tdd.green\n") {
		log.Fatalf("full is at %s", place)
	}
	return p
}
