version: 1
description: A file that strayed may be written, to put it back. Any other edit makes it the agent's to undo.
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
  - stop: {}
    expect: { refused: true, says: Nothing has changed }
  - shell: ./generate
    changes: { tools/a.sh: tidy, stray.txt: x }
  - write: { stray.txt: y, tools/a.sh: tidier }
  - stop: {}
    expect: { refused: true, says: may not change stray.txt }
  - write: { stray.txt: null }
  - stop: {}
    expect: { refused: true, says: "Commit your work: tools/a.sh" }
  - commit: "chore: tidy"
  - stop: {}
    expect: { state: review }
  - expect:
      holds:
        - 'data(".se/verification/phase-1.json").reason contains "skipped"'
