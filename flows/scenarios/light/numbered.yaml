version: 1
description: With a roadmap, the phase takes the next number and is listed there.
flow: light
tests: no_runner
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** done
    ### Phase 2: Tides
    **Goal:** Tides works end to end.
    **Status:** pending
steps:
  - write: { .se/specs/phase-2.md: x }
    expect: { refused: true }
  - write:
      .se/specs/phase-3.md: |
        ## Goal
        Tell the next tide.
        ## Out of Scope
        - Currents
        ## Acceptance Criteria
        - `tide next` prints a time
        - An unknown port exits 1
  - write:
      .se/phases/phase-3/plan.md: |
        risk_gates: []
        ## Tasks
        ### Task 1: Tidy
        - **Commit:** `chore: tidy`
        - **Allowed paths:** tools/**
  - write: { tools/a.sh: tidy 3 }
  - commit: "chore: tidy"
  - stop: {}
  - write: { .se/verification/review-3.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { outcome: pass }
  - expect:
      holds:
        - 'map(phases(".se/roadmap.md").items, .status) == ["complete", "pending", "complete"]'
        - 'data(".se/state.json").current_phase == 2'
