version: 1
description: Giving up ends the run as fail, and the phase stays open.
flow: pdca
tests: no_runner
files:
  .se/roadmap.md: "### Phase 1: Tides\n**Status:** pending\n"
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
  - shell: git commit --amend --no-edit
    agent: verifier
    expect: { refused: true }
  - write: { .se/verification/review-1.json: '{"status": "pass", "new_findings": ["blocker — tools/a.sh:1 — holds a token — leak — remove it"]}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { state: act, notifies: holds a token }
  - fire: give_up
    expect: { refused: true }
  - prompt: Give up.
    expect:
      outcome: fail
      files: { .se/roadmap.md: { contains: in-progress }, .se/phases/phase-1/summary.md: null }
      holds: ['data(".se/state.json").last_verification.status == "fail"']
