version: 1
flow: pdca
description: Test and code in one pushed commit are partial at once.
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tides\n- **Commit:** `feat: tides`\n- **Allowed paths:** tide/**\n"
steps:
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
    write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: { subject: "feat: tides", pushed: true }
  - stop: {}
    expect: { state: review, says: Tier 1 is partial, omits: git reset }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
  - prompt: give up
    expect: { outcome: fail, notifies: "You gave up phase 1: task 1: no test commit ahead of the code" }
