version: 1
description: No strategy lets the tests get worse, and code that its label exempts from a test is named.
flow: pdca
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Speed up [[ NO-TEST: simple ]]\n- Commit: `feat: faster`\n"
steps:
  - stop: {}
  - write: { tide.go: faster }
  - tests: { failed: [TestOld] }
    commit: "chore: faster"
  - stop: {}
    expect: { state: check, refused: true, says: TestOld }
  - write: { tide.go: right }
  - tests: { passed: [TestOld] }
    commit: "chore: keep the old result"
  - stop: {}
  - expect: { state: review }
  - shell: go test ./...
    agent: verifier
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { notifies: "Task 1 (simple) changed code with no test: tide.go" }
