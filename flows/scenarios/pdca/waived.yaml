version: 1
description: A red that the person waived makes the phase partial at best.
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
  - stop: {}
  - prompt: waive
  - write: { tide/next.go: code }
  - commit: "feat: next tide"
  - stop: {}
    expect: { state: review, vars: { tier1.status: partial } }
