version: 1
description: A project with no test runner does not pass tier 1.
flow: pdca
tests: no_runner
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
    ### Task 1: Cover tides
    - **Commit:** `test: cover tides`
    - **Allowed paths:** tide/**
steps:
  - stop: {}
  - write: { tide/a_test.go: test }
  - commit: "test: cover tides"
  - stop: {}
    expect: { state: check, refused: true, says: no_runner }
