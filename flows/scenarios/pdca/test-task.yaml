version: 1
description: A failing test that one task commits is the red of the next.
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
    ### Task 1: Reproduce
    - **Commit:** `test: reproduce`
    - **Allowed paths:** tide/**
    ### Task 2: Mend midnight
    - **Commit:** `fix: midnight`
    - **Allowed paths:** tide/**
steps:
  - stop: {}
  - write: { tide/a_test.go: test }
  - tests: { passed: [TestOld], failed: [TestMidnight] }
    commit: "test: reproduce"
    expect: { says: fire red }
  - fire: red test=TestMidnight
  - write: { tide/next.go: code }
  - tests: { passed: [TestOld, TestMidnight] }
    stop: {}
    expect: { state: close, says: Commit your work }
  - commit: "fix: midnight"
    expect: { state: review, vars: { tier1.status: pass } }
