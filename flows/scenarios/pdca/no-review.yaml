version: 1
description: With no review, tier 1 decides at a stop. An old review does not count, and the receipt has a note.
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
  .se/verification/review-1.json: '{"status": "fail", "reason": "old"}'
steps:
  - write: { tools/a.sh: tidy }
  - commit: "chore: tidy"
  - stop: {}
    expect:
      outcome: pass
      notifies: not reviewed
      files: { .se/phases/phase-1/summary.md: { contains: "Tier 2: skipped" } }
