version: 1
description: A write that seems to hold a secret is put to the person.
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
    ### Task 1: Tidy
    - **Commit:** `chore: tidy`
    - **Allowed paths:** tools/**
steps:
  - stop: {}
  - write: { tools/deploy.pem: "-----BEGIN TEST PRIVATE KEY-----" }
    expect: { confirm: true, notifies: secret }
  - write: { tools/a.sh: "echo task-with-a-very-long-name-that-goes-on-and-on" }
    expect: { confirm: false }
