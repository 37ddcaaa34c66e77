package e2e

import (
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

func TestClaudeWorksAPlanToItsEndAcrossSessions(t *testing.T) {
	const (
		overview = "# Scale\ncurrent_phase: double\n## Phases\n- [ ] double: Double → pending\n- [ ] triple: Triple → pending\n"
		finished = "# Scale\ncurrent_phase: triple\n## Phases\n- [x] double: Double → complete\n- [x] triple: Triple → complete\n"
	)
	p, double, triple := newArithmetic(t), scaler{"", "double", 2}, scaler{"", "triple", 3}
	list := func(s scaler, box string) ct.Turn {
		return ct.Write(".plan/phases/"+s.name+"/checklist.md", "- ["+box+"] Write "+s.name+".js\n")
	}

	draft := p.Prompt("Plan a library that scales numbers.",
		ct.Shell("flowgate fire plan"),
		double.source(),
		ct.Write(".plan/overview.md", overview),
		ct.Write(".plan/phases/double/spec.md", "Two becomes four.\n"), list(double, " "),
		ct.Write(".plan/phases/triple/spec.md", "Two becomes six.\n"), list(triple, " "),
		ct.Say("Here is the plan."),
	)
	wantHeard(t, draft.Main, 1, "Plan the work before doing any")
	wantFile(t, p, "double.js", "")
	wantPath(t, p, "triage.plan > plan.draft")

	first := p.Prompt("Looks good.",
		ct.Say("All done."),
		double.source(), list(double, "x"), ct.Say("Double is done."),
		ct.Shell(`flowgate ask "Is three the right factor?"`), ct.Say("Is three the right factor?"),
	)
	wantHeard(t, first.Main, 0, "Two becomes four.")
	wantHeard(t, first.Main, 1, "Phase double is not finished")
	wantHeard(t, first.Main, 4, "Two becomes six.")
	wantPath(t, p, "triage.plan > plan.work")

	p.NewSession()
	second := p.Prompt("continue", triple.source(), list(triple, "x"), ct.Say("Both are written."))
	wantHeard(t, second.Main, 0, "Plan: 1 of 2 phases done; now triple.")
	wantHeard(t, second.Main, 0, "Do phase triple.")
	wantRun(t, p, "done pass")
	wantFile(t, p, ".plan/overview.md", finished)
}
