version: 1
description: Tests that failed before the phase make it partial, which the person can accept.
flow: pdca
tests: { passed: [TestOld], failed: [TestFlaky] }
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
    expect: { state: review, vars: { tier1.status: partial } }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { state: act, notifies: "failing since before the phase: TestFlaky" }
  - prompt: accept
    expect: { outcome: partial, files: { .se/roadmap.md: null } }
