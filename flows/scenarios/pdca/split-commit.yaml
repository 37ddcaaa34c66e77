version: 1
description: Splitting that commit mends it.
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
    ### Task 1: Next tide
    - **Commit:** `feat: next tide`
    - **Allowed paths:** tide/**
steps:
  - write: { tide/next_test.go: test }
  - tests: { passed: [TestOld], failed: [TestNext] }
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestNext] }
    commit: "feat: next tide"
  - stop: {}
    expect: { refused: true, says: two commits }
  - commits:
      - { subject: "test: next tide", files: [tide/next_test.go], replaces: 1 }
      - { subject: "feat: next tide", files: [tide/next.go] }
    stop: {}
    expect: { state: review, says: Tier 1 is pass }
