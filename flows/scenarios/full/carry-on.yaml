version: 1
description: A folder with a roadmap carries on from its next phase, and what was agreed cannot shrink.
flow: full
tests: no_runner
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** done
    ### Phase 2: Tides
    **Goal:** Tides works end to end.
    **Status:** pending
    ### Phase 3: Charts
    **Goal:** Charts works end to end.
    **Status:** pending
  .se/specs/tides.md: |
    # Tide tables
    **Status:** accepted
    ## What we're building
    A tide table.
    ## Non-goals
    - Currents
    - Weather
    ## Acceptance criteria
    - `tide ports` lists the ports
    - `tide next` prints a time
    - An unknown port exits 1
    ## Edge cases
    ## Trade-offs
    ## Open questions
  .se/state.json: '{"schema_version": 2, "mode": "finish-existing", "total_phases": 2, "mine": 1}'
steps:
  - expect: { path: [full.phase, pdca.plan], vars: { phase: "2" } }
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
  - files:
      .se/roadmap.md: |
        ### Phase 1: Ports
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 2: Tides
        **Goal:** Tides works end to end.
        **Status:** in-progress
        ### Phase 3: Charts
        **Goal:** Charts works end to end.
        **Status:** done
      .se/specs/tides.md: |
        # Tide tables
        **Status:** accepted
        ## What we're building
        A tide table.
        ## Non-goals
        - Currents
        - Weather
        ## Acceptance criteria
        - `tide ports` lists the ports
        - `tide next` prints a time
        - An unknown port is ignored
        ## Edge cases
        ## Trade-offs
        ## Open questions
  - write: { .se/verification/review-2.json: '{"status": "pass"}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
    expect: { state: spec }
  - prompt: approve
    expect: { state: design }
  - prompt: approve
    expect: { state: design, says: Only a passed review }
  - write:
      .se/roadmap.md: |
        ### Phase 1: Ports
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 2: Tides
        **Goal:** Tides works end to end.
        **Status:** done
        ### Phase 3: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
  - prompt: approve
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
  - write: { .se/verification/review-3.json: '{"status": "pass", "new_findings": ["major — tide/next.go:3 — misses \"neap\" tides — common — add them"]}' }
    agent: verifier
  - stop: {}
    agent: verifier
  - stop: {}
  - prompt: accept
    expect: { outcome: partial }
