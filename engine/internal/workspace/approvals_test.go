package workspace

import "testing"

func TestAnApprovalCoversOneTextAndOutlastsItsRun(t *testing.T) {
	p := newProject(t, "")
	approved := func(text string) bool {
		found, err := p.step().Approved(text)
		p.ok(err)
		return found
	}
	p.equal(false, approved("make test"))
	p.ok(p.step().Approve("make test"))
	p.RunDir += "-next"
	p.equal(true, approved("make test"))
	p.equal(false, approved("make test deploy"))

	p.ReadOnly = true
	p.wantError(p.step().Approve("make"), "dry run")
	p.equal(false, approved("make"))
}
