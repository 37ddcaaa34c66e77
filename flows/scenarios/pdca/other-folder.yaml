version: 1
description: The folder may be anywhere, and spelled untidily.
flow: pdca
tests: no_runner
params: { dir: ./.se/ }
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
  - commit: "chore: tidy"
  - stop: {}
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    expect: { refused: true }
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { outcome: pass }
