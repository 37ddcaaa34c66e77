version: 1
description: A reproduction commit that does not hold the test that failed proves nothing.
flow: pdca
tests: { passed: [TestOld] }
ignored: [.se/**]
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
  - write: { tide/next_test.go: passes }
  - commit: "test: reproduce midnight"
  - write: { tide/next_test.go: fails }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "fix: midnight"
  - stop: {}
    expect:
      state: review
      says: Tier 1 is partial
      files: { .se/verification/phase-1.json: { contains: "ahead of the fix: tide/next_test.go" } }
