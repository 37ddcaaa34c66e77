version: 1
description: Neither zero tests nor a missing runner passes tier 1, and a timeout is not retried.
flow: pdca
tests: empty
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
    expect: { state: check, refused: true, says: result is empty }
  - tests: timeout
  - stop: {}
    expect: { refused: true, says: last try }
  - stop: {}
    expect: { state: act }
