version: 1
description: With no review, the executor's end does not end the phase, and a partial tier 1 is still the person's to accept.
flow: pdca
tests: no_runner
params: { review: false }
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
  - write: { tools/a.sh: tidy }
    agent: executor
  - shell: python3 generate.py
    agent: executor
    changes: { other/made.txt: made }
  - commit: "chore: tidy"
    agent: executor
  - stop: {}
    agent: executor
    expect: { state: review, vars: { tier1.status: partial } }
  - stop: {}
    expect: { state: act, notifies: other/made.txt }
  - prompt: accept
    expect: { outcome: partial }
