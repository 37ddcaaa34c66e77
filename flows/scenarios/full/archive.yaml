version: 1
description: The person can archive the folder and start again.
flow: full
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** done
  .se/state.json: '{"schema_version": 2, "mode": "finish-existing", "total_phases": 2, "mine": 1}'
steps:
  - prompt: archive and restart
    expect: { ran: .se-archive- }
