version: 1
description: A finished project is extended only when the person says so, and nothing is overwritten unasked.
flow: full
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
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
    - An unknown port exits 1
    ## Edge cases
    ## Trade-offs
    ## Open questions
  .se/state.json: '{"schema_version": 2, "mode": "finish-existing", "total_phases": 2, "mine": 1}'
steps:
  - write:
      .se/specs/tides.md: |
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
    expect: { state: choose, refused: true }
  - prompt: extend
  - write:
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
    expect: { confirm: true }
