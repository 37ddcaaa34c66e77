version: 1
description: A test that is edited to mend a check is noted. Another, edited later, makes the phase partial.
flow: pdca
params: { checks: [lint], commit: false }
tests: { passed: [TestOld] }
commands: { lint: 1 }
files:
  .se/specs/phase-1.md: "## Goal\nx\n## Out of Scope\n## Acceptance Criteria\n- It takes 1 s\n- It prints 2\n"
  .se/phases/phase-1/plan.md: "risk_gates: []\n## Tasks\n### Task 1: Subtract\n"
steps:
  - write: { calc_test.go: TestSub unused }
  - tests: { passed: [TestOld], failed: [TestSub] }
    write: { calc.go: sub }
  - tests: { passed: [TestOld, TestSub] }
    stop: {}
    expect: { state: check, refused: true }
  - write: { calc_test.go: TestSub }
  - commands: { lint: 0 }
    stop: {}
    expect: { state: review, vars: { tier1.status: pass } }
  - shell: python3 loosen.py
    changes: { old_test.go: weaker }
  - stop: {}
    expect: { state: review, vars: { tier1.status: partial } }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    expect: { state: act, notifies: "tests edited after the last task: old_test.go" }
  - prompt: accept
    expect: { outcome: partial, notifies: "Edited while a check failed, and not seen failing since: calc_test.go" }
