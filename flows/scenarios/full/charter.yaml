version: 1
description: With claude-charter, decisions go to its folder and its rules judge commands.
flow: full
files:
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
  .claude/knowledge/charter/a.md: rules
  main.go: package main
steps:
  - expect: { state: design }
  - write:
      .se/adr/0001-x.md: why
    expect: { refused: true }
  - write:
      .claude/knowledge/adr/0001-x.md: why
    expect: { refused: false }
  - shell: git branch -D old
    expect: { refused: false }
