version: 1
description: A bug fix takes two commits.
flow: pdca
tests: { passed: [TestOld] }
files:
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
  - stop: {}
    expect: { says: shows the bug }
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "fix: midnight"
  - stop: {}
    expect: { state: do, refused: true, says: two commits }
