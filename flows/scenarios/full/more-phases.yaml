version: 1
description: The agent goes on to the next phase when the person has asked for more.
flow: full
tests: no_runner
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** pending
    ### Phase 2: Tides
    **Goal:** Tides works end to end.
    **Status:** pending
    ### Phase 3: Charts
    **Goal:** Charts works end to end.
    **Status:** pending
    ### Phase 4: Alerts
    **Goal:** Alerts works end to end.
    **Status:** pending
  .se/state.json: '{"schema_version": 2, "mode": "finish-existing", "total_phases": 2, "mine": 1}'
steps:
  - write:
      .se/specs/phase-1.md: |
        ## Goal
        Tell the next tide.
        ## Out of Scope
        - Currents
        ## Acceptance Criteria
        - `tide next` prints a time
        - An unknown port exits 1
  - write:
      .se/phases/phase-1/plan.md: |
        risk_gates: []
        ## Tasks
        ### Task 1: Tidy
        - **Commit:** `chore: tidy`
        - **Allowed paths:** tools/**
  - write: { tools/a.sh: tidy 1 }
  - commit: "chore: tidy"
  - stop: {}
  - write: { .se/verification/review-1.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
  - fire: next
  - write:
      .se/specs/phase-2.md: |
        ## Goal
        Tell the next tide.
        ## Out of Scope
        - Currents
        ## Acceptance Criteria
        - `tide next` prints a time
        - An unknown port exits 1
  - write:
      .se/phases/phase-2/plan.md: |
        risk_gates: []
        ## Tasks
        ### Task 1: Tidy
        - **Commit:** `chore: tidy`
        - **Allowed paths:** tools/**
  - write: { tools/a.sh: tidy 2 }
  - commit: "chore: tidy"
  - stop: {}
  - write: { .se/verification/review-2.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { state: between }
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
  - prompt: extend
    expect: { state: clarify }
