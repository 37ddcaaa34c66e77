version: 1
description: A plan that changed while its risks waited is agreed anew, and its risks are shown again.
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
    risk_gates: [{ task: 1, kind: dependency-removal, reason: Unused, confirmation: "Drop it?" }]
    ## Tasks
    ### Task 1: Tidy
    - **Commit:** `chore: tidy`
    - **Allowed paths:** tools/**
steps:
  - stop: {}
    expect: { state: plan, notifies: "Drop it?" }
  - files:
      .se/phases/phase-1/plan.md: |
        risk_gates: [{ task: 1, kind: dependency-removal, reason: Unused, confirmation: "Drop both?" }]
        ## Tasks
        ### Task 1: Tidy
        - **Commit:** `chore: tidy`
    prompt: confirm
    expect: { state: plan, notifies: "Drop both?", vars: { risks.waiting: true } }
