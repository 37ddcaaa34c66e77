version: 1
description: A feat commit in a phase of chores runs the suite, and is partial without a test commit.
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
    ### Task 1: Tidy
    - **Commit:** `chore: tidy`
    - **Allowed paths:** tools/**
steps:
  - stop: {}
  - write: { tools/a.sh: tidy }
  - commit: "feat: tidy"
  - stop: {}
    expect: { state: review, vars: { tier1.status: partial } }
