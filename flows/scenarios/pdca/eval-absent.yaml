version: 1
description: With no eval, the spec is checked again.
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
    ### Task 1: Reword the prompt [[ VERIFY: eval ]]
    - **Commit:** `feat: reword`
    - **Allowed paths:** prompts/**
steps:
  - stop: {}
  - write: { prompts/a.txt: words }
  - commit: "feat: reword"
  - stop: {}
  - expect:
      holds:
        - 'data(".se/verification/phase-1.json").strategy == "spec-check" and "tdd_compliance" not in data(".se/verification/phase-1.json")'
