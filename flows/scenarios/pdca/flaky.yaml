version: 1
flow: pdca
description: A flaky test does not fail tier 1.
tests: { passed: [TestOld] }
files:
  .se/specs/phase-1.md: "## Goal\nTides.\n## Acceptance Criteria\n- `tide` prints a time\n- An unknown port exits 1\n## Out of Scope\n- Currents\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Tides\n- **Commit:** `test: tides`\n- **Allowed paths:** tide/**\n"
steps:
  - stop: {}
  - write: { tide/a_test.go: test }
  - commit: "test: tides"
  - tests: { passed: [TestNew], failed: [TestOld], named: { TestOld: passed }, again: { passed: [TestOld, TestNew] } }
    stop: {}
    expect: { state: review, says: Tier 1 is pass }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { outcome: pass, notifies: "Flaky: TestOld", omits: Failing }
