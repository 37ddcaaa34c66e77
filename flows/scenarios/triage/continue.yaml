version: 1
flow: triage
description: With a roadmap, "continue" takes up the open phase.
files:
  .se/roadmap.md: |
    ### Phase 1: Storage
    **Goal:** Recipes survive a restart.
    **Status:** done
    ### Phase 2: Search
    **Goal:** Find by ingredient.
    **Status:** pending
  .se/state.json: '{"schema_version": 2, "mode": "from-scratch", "created": "2026-03-01T08:00:00Z", "current_phase": 2, "total_phases": 2}'
tests: empty
steps:
  - event: hook.session_start
    expect: { says: "Roadmap: 1 of 2 phases done; now phase 2, Search." }
  - prompt: Where were we?
    expect: { state: classify, says: '"Continue" is full.' }
  - prompt: Continue.
    expect: { path: [triage.full, full.phase, pdca.plan], notifies: Taking up phase 2 }
