version: 1
description: A roadmap that was never approved is shown to the person first.
flow: full
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** pending
    ### Phase 2: Tides
    **Goal:** Tides works end to end.
    **Status:** pending
  main.go: package main
steps:
  - prompt: Build it.
    expect: { state: design, says: has open phases already }
