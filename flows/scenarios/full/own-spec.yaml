version: 1
description: A spec that no hook saw written is approved with one word.
flow: full
steps:
  - approve: {}
    expect: { refused: true, says: No new spec }
  - files:
      .se/specs/tides.md: |
        **Status:** draft
        ## What we're building
        Tide tables.
        ## Non-goals
        - Currents
        - Maps
        ## Acceptance criteria
        - `tide next` prints a time
        - `tide list` prints the ports
        - An unknown port exits 1
        ## Edge cases
        ## Trade-offs
        ## Open questions
    approve: {}
    expect: { state: design, files: { .se/specs/tides.md: { contains: "**Status:** accepted" } } }
