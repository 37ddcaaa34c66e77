version: 1
description: A task that never gets green leaves fail on record, and not an older pass.
flow: pdca
tests: { passed: [TestOld] }
files:
  .se/verification/phase-1.json: '{"status": "pass"}'
  .se/specs/phase-1.md: |
    ## Goal
    Tell the next tide.
    ## Out of Scope
    - Currents
    ## Acceptance Criteria
    - `tide next` prints a time
    - An unknown port exits 1
  .se/phases/phase-1/plan.md: |
    risk_gates: []
    ## Tasks
    ### Task 1: Midnight crash
    - **Commit:** `fix: midnight`
    - **Allowed paths:** tide/**
steps:
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - write: { tide/next.go: code }
  - stop: {}
  - stop: {}
  - stop: {}
  - stop: {}
    expect:
      state: do
      let_through: true
      holds: ['data(".se/verification/phase-1.json").status == "fail"']
