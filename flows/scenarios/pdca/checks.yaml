version: 1
description: A check that fails is a failure of tier 1, with the end of its log.
flow: pdca
tests: no_runner
params: { checks: [lint] }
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
  - commit: "chore: tidy"
  - commands: { lint: { code: 1, tail: "a.sh:1: no shebang" } }
    stop: {}
    expect: { state: check, refused: true, says: ['the check "lint" fails', no shebang] }
  - write: { tools/a.sh: mended }
  - commit: "chore: mend"
  - commands: { lint: 0 }
    stop: {}
    expect: { state: review, vars: { tier1.status: pass } }
