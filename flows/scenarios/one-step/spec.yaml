version: 1
flow: one-step
description: A spec is checked as in the full flow, and only the person accepts it.
params: { step: spec }
steps:
  - prompt: approve
    expect: { state: spec, says: No new spec }
  - write: { .se/specs/tides.md: "**Status:** draft\n## What we're building\n" }
  - stop: {}
    expect: { refused: true, says: needs all its sections }
  - write:
      .se/specs/tides.md: |
        **Status:** accepted
        ## What we're building
        ## Non-goals
        - Currents
        - Weather
        ## Acceptance criteria
        - Lists Dover
        - Prints 09:30
        - Exits 1
        ## Edge cases
        ## Trade-offs
        ## Open questions
  - stop: {}
    expect: { refused: true, says: only the person's approval }
  - write:
      .se/specs/tides.md: |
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
  - stop: {}
    expect: { refused: false, notifies: approve }
  - prompt: approve
    expect: { outcome: pass, files: { .se/specs/tides.md: { contains: "**Status:** accepted" } } }
