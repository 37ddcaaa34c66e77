version: 1
description: A refactoring task begins under green tests, and needs no test commit.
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
    ### Task 1: Split the file
    - **Commit:** `refactor: split`
    - **Allowed paths:** tide/**
steps:
  - stop: {}
    expect: { path: [pdca.do, tdd.refactor] }
  - write: { tide/next.go: split }
  - commit: "refactor: split"
  - stop: {}
    expect: { state: review, vars: { tier1.status: pass } }
