version: 1
description: No spec is written before the survey, and no code before the roadmap.
flow: full
files:
  main.go: package main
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
    expect: { refused: true }
  - write:
      .se/research.md: findings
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
    expect: { state: spec }
  - prompt: approve
  - write:
      main.go: more
    expect: { refused: true }
