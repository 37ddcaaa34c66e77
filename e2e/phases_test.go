package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

const phaseSpec = `# Scale numbers
## Goal
Scale a number.
## Acceptance Criteria
- 2 is scaled by the factor
- 0 stays 0
## Out of Scope
- Fractions
`

const featureSpec = `# Arithmetic
**Status:** draft
## What we're building
Functions that scale a number.
## Non-goals
- Fractions
- A command line
## Acceptance criteria
- double(2) is 4
- triple(2) is 6
- Both leave 0 as it is
## Edge cases
## Trade-offs
## Open questions
`

const twoPhases = `### Phase 1: Double
**Goal:** Double a number.
**Status:** pending
### Phase 2: Triple
**Goal:** Triple a number.
**Status:** pending
`

// scaler is a phase whose one task is a function that multiplies by a factor.
type scaler struct {
	phase, name string
	factor      int
}

func (s scaler) spec() ct.Turn { return ct.Write(".se/specs/phase-"+s.phase+".md", phaseSpec) }

func (s scaler) plan() ct.Turn {
	return ct.Write(".se/phases/phase-"+s.phase+"/plan.md", fmt.Sprintf(
		"risk_gates: []\n## Tasks\n### Task 1: Add %[1]s\n- **Commit:** `feat: %[1]s`\n- **Allowed paths:** %[1]s.js, %[1]s.test.js\n", s.name))
}

func (s scaler) source() ct.Turn {
	return ct.Write(s.name+".js", fmt.Sprintf("module.exports = n => %d * n\n", s.factor))
}

func (s scaler) testFirst() []ct.Turn {
	const test = `require("node:test")(%[1]q, () => require("node:assert").equal(require("./%[1]s")(2), %d))` + "\n"
	return []ct.Turn{
		ct.Write(s.name+".test.js", fmt.Sprintf(test, s.name, 2*s.factor)),
		ct.Write(s.name+".js", "module.exports = n => n\n"),
		ct.Shell(fmt.Sprintf(`git add %[1]s.test.js && git commit -qm "test: %[1]s"`, s.name)),
		s.source(),
		ct.Shell(fmt.Sprintf(`git add %[1]s.js && git commit -qm "feat: %[1]s"`, s.name)),
	}
}

func (s scaler) verdict() ct.Turn {
	// The last review of a roadmap has to judge the feature's criteria.
	return ct.Write(".se/verification/review-"+s.phase+".json", `{"status": "pass", "criteria": [
		{"id": "S1", "status": "met", "evidence": "4"}, {"id": "S2", "status": "met", "evidence": "6"},
		{"id": "S3", "status": "met", "evidence": "0"}]}`+"\n")
}

func (s scaler) review() []ct.Turn {
	return []ct.Turn{
		ct.Delegate("verifier", "Review the phase.", ct.Shell("node --test"), s.verdict(), ct.Say("It passes.")),
		ct.Say("It is reviewed."),
	}
}

func newArithmetic(t *testing.T) *ct.Project {
	t.Helper()
	p := ct.NewProject(t, "claude", map[string]string{
		".flowgate/config.yaml": "version: 1\ndefault: triage\ncommands: { test: node --test }\n",
		"half.js":               "module.exports = n => n / 2\n",
		"half.test.js":          `require("node:test")("half", () => require("node:assert").equal(require("./half")(4), 2))` + "\n",
	})
	p.Run("flowgate", "init", "--host", "claude")
	p.Commit()
	return p
}

func wantPath(t *testing.T, p *ct.Project, want string) {
	t.Helper()
	if got := strings.TrimSpace(p.Run("flowgate", "status", "--line")); got != want {
		t.Fatalf("the run is at %q, want %q:\n%s", got, want, p.Run("flowgate", "log"))
	}
}

func TestClaudeGoesFromAPromptThroughLightToPass(t *testing.T) {
	p, double := newArithmetic(t), scaler{"double", "double", 2}
	work := p.Prompt("Add a way to double numbers.", slices.Concat(
		[]ct.Turn{double.source(), ct.Shell("flowgate fire light"), double.spec(), double.plan(), double.source()},
		double.testFirst(),
		[]ct.Turn{ct.Say("All done."), double.verdict()},
		double.review(),
	)...)

	wantHeard(t, work.Main, 0, "flowgate fire light")
	wantHeard(t, work.Main, 1, "Choose a flow before the first edit")
	wantHeard(t, work.Main, 2, "at most two questions")
	wantHeard(t, work.Main, 3, ".se/phases/phase-double/plan.md")
	wantHeard(t, work.Main, 5, "No test is failing")
	wantHeard(t, work.Main, 11, "Have the verifier subagent judge")
	wantHeard(t, work.Main, 12, "Only the verifier subagent writes")
	wantHeard(t, work.Subagent, 0, ".se/verification/review-double.json")
	wantRun(t, p, "done pass")
	if summary := p.ReadFile(".se/phases/phase-double/summary.md"); !strings.Contains(summary, "feat: double") {
		t.Errorf("the summary lacks the commit:\n%s", summary)
	}
}

func TestClaudeResumesATwoPhaseFullInANewSession(t *testing.T) {
	p, double, triple := newArithmetic(t), scaler{"1", "double", 2}, scaler{"2", "triple", 3}
	p.Prompt("Build me an arithmetic library.",
		ct.Shell("flowgate fire full"),
		ct.Delegate("researcher", "Survey the code.", ct.Write(".se/research.md", "half.js:1 halves.\n"), ct.Say("Surveyed.")),
		ct.Write(".se/specs/arithmetic.md", featureSpec),
		ct.Say("Here is the spec."),
	)
	wantPath(t, p, "triage.full > full.spec")
	p.Prompt("approve", ct.Write(".se/roadmap.md", twoPhases), ct.Say("Here is the roadmap."))
	wantPath(t, p, "triage.full > full.design")

	first := p.Prompt("approve", slices.Concat([]ct.Turn{
		double.spec(), double.plan(), ct.Say("It is planned."),
		ct.Delegate("executor", "Do task 1.", append(double.testFirst(), ct.Say("done"))...),
	}, double.review())...)
	wantHeard(t, first.Main, 3, "Task 1 of 1: Add double")
	wantHeard(t, first.Main, 4, "Have the verifier subagent judge")
	wantPath(t, p, "triage.full > full.between")

	p.NewSession()
	second := p.Prompt("Carry on with the roadmap.", slices.Concat(
		[]ct.Turn{ct.Shell("flowgate resume"), triple.spec(), triple.plan()},
		triple.testFirst(), []ct.Turn{ct.Say("It is written.")}, triple.review(),
	)...)
	wantHeard(t, second.Main, 0, "flowgate resume")
	wantHeard(t, second.Main, 0, "Roadmap: 1 of 2 phases done")
	wantHeard(t, second.Main, 1, "1 of 2 phases are done")
	wantHeard(t, second.Subagent, 0, "S2: triple(2) is 6")
	wantRun(t, p, "done pass")
	wantFile(t, p, ".se/roadmap.md", strings.ReplaceAll(twoPhases, "pending", "done"))
	p.Run("flowgate", "eval", "--check", `data(".se/state.json").completed and spec(".se/specs/arithmetic.md").status == "accepted"`)
	if untracked := p.Run("git", "status", "--porcelain"); untracked != "" {
		t.Errorf("the work tree is not clean:\n%s", untracked)
	}
}
