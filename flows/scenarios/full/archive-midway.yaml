version: 1
description: The person can archive the folder while a phase is open.
flow: full
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** pending
  .se/state.json: '{"schema_version": 2, "mode": "finish-existing", "total_phases": 2, "mine": 1}'
steps:
  - prompt: archive
    expect: { ran: .se-archive- }
