version: 1
description: The person can add a milestone while a phase is open.
flow: full
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** done
    ### Phase 2: Tides
    **Goal:** Tides works end to end.
    **Status:** pending
  .se/state.json: '{"schema_version": 2, "mode": "finish-existing", "total_phases": 2, "mine": 1}'
steps:
  - prompt: extend
  - write:
      .se/specs/charts.md: |
        # Tide tables
        **Status:** draft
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
  - prompt: approve
  - write:
      .se/roadmap.md: |
        ### Phase 1: Ports
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 2: Tides
        **Goal:** Tides works end to end.
        **Status:** in-progress
        ### Phase 3: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
  - prompt: approve
    expect: { path: [full.phase, pdca.plan], vars: { to_do: ["2", "3"] } }
