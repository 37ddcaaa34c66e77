version: 1
description: A draft spec is taken up where it was left.
flow: full
files:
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
steps:
  - expect: { state: spec }
