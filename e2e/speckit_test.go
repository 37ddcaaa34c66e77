package e2e

import (
	"strings"
	"testing"

	ct "github.com/flowgate/flowgate/internal/clienttest"
)

const nodeProfile = `---
stacks:
  js:
    suite: node --test
    file: node --test {file}
    test_glob: "*.test.js"
    exemplar: half.test.js
---
`

const doubleList = `| id | behavior | traces | kind | state | test |
| -- | -------- | ------ | ---- | ----- | ---- |
| A1 | Doubles a number | AC-1, FR-001 | example | PENDING | |
`

func TestClaudeTakesASpecKitFeatureFromNoProfileToPass(t *testing.T) {
	const feature = "specs/001-double/"
	p := ct.NewProject(t, "claude", map[string]string{
		".specify/feature.json": `{"feature_directory": "specs/001-double"}`,
		feature + "spec.md":     "1. **Given** 2, **When** it is doubled, **Then** I get 4\n\n- **FR-001**: A number can be doubled.\n",
		"half.js":               "module.exports = n => n / 2\n",
		"half.test.js":          `require("node:test")("half", () => require("node:assert").equal(require("./half")(4), 2))` + "\n",
	})
	p.Run("flowgate", "init", "--host", "claude", "--speckit")
	p.Commit()

	setup := p.Prompt("Build the feature by tests.",
		ct.Shell("flowgate start speckit"),
		ct.Write(".specify/memory/tdd-profile.md", nodeProfile),
		ct.Shell("flowgate fire check"),
		ct.Say("Please approve the commands."),
	)
	wantHeard(t, setup.Main, 1, "templates/tdd-stack-profile.md")
	wantHeard(t, setup.Main, 3, "only once the person approves")
	wantPath(t, p, "speckit.consent")

	report := ct.Write(feature+"tdd/verification.md", "---\nverdict: PASS\n---\n")
	work := p.Prompt("approve",
		ct.Shell("flowgate fire check"),
		ct.Write(feature+"tdd/test-list.md", doubleList),
		ct.Write(feature+"tasks.md", "- [ ] T001 [A1] Write double.js\n"),
		ct.Say("It is planned."),
		ct.Write("double.js", "module.exports = n => 2 * n\n"),
		ct.Write("double.test.js", `require("node:test")("double", () => require("node:assert").equal(require("./double")(2), 4))`+"\n"),
		ct.Write("double.js", "module.exports = n => n\n"),
		ct.Shell("flowgate fire check"),
		ct.Shell("echo 'module.exports = n => 2 * n' > double.js"),
		ct.Shell(`git add -A && git commit -qm "feat: double"`),
		ct.Say("It is built."),
		report,
		ct.Delegate("verifier", "Audit the feature.", ct.Shell("node --test"), report, ct.Say("It passes.")),
		ct.Say("It is audited."),
	)
	wantHeard(t, work.Main, 1, "templates/tdd-test-list-template.md")
	wantHeard(t, work.Main, 4, "Behavior A1: Doubles a number")
	wantHeard(t, work.Main, 5, "A1 needs a test of its own")
	wantHeard(t, work.Main, 7, "Write only the stub")
	wantHeard(t, work.Main, 8, "make double.test.js::double pass")
	wantHeard(t, work.Main, 11, "Have the `verifier` subagent audit")
	wantHeard(t, work.Main, 12, "Only the verifier subagent writes")
	wantHeard(t, work.Subagent, 0, "templates/tdd-test-quality-rubric.md")
	wantRun(t, p, "done pass")
	wantFile(t, p, feature+"tasks.md", "- [X] T001 [A1] Write double.js\n")
	if log := p.ReadFile(feature + "tdd/cycle-log.md"); !strings.Contains(log, "- red: `node --test double.test.js`") {
		t.Errorf("the log lacks the red:\n%s", log)
	}
}
