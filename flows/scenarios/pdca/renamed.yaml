version: 1
description: A refactoring may rename a symbol in the tests too, and the tests with it.
flow: pdca
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Rename\n- Commit: `refactor: rename`\n"
  tide.go: "package tide\nfunc Old() int { return 1 }\n"
  tide_test.go: "package tide\nfunc TestOld(t *testing.T) { if Old() != 1 { t.Fail() } }\n"
steps:
  - stop: {}
  - write: { tide.go: "package tide\nfunc Next() int { return 1 }\n" }
  - write: { tide_test.go: "package tide\nfunc TestNext(t *testing.T) { if Next() != 1 { t.Fail() } }\n" }
    expect: { refused: false }
  - tests: { passed: [TestNext] }
    commit: "refactor: rename"
  - stop: {}
    expect: { state: review, vars: { tier1.status: pass } }
  - shell: go test ./...
    agent: verifier
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { outcome: pass, notifies: no test was seen failing }
