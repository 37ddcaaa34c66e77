version: 1
description: An added phase waits for the person, and state.json follows.
flow: roadmap
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** done
    ### Phase 2: Tides
    **Goal:** Tides works end to end.
    **Status:** pending
    ### Phase 3: Charts
    **Goal:** Charts works end to end.
    **Status:** pending
  .se/state.json: '{"schema_version": 2, "mode": "finish-existing", "total_phases": 2, "mine": 1}'
steps:
  - write:
      .se/roadmap.md: |
        ### Phase 1: Ports
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 2: Tides
        **Goal:** Tides works end to end.
        **Status:** pending
        ### Phase 3: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
        ### Phase 4: Alerts
        **Goal:** Alerts works end to end.
        **Status:** pending
  - stop: {}
    expect: { state: edit, refused: false, notifies: "add 4: Alerts" }
  - fire: approve
    expect: { refused: true }
  - prompt: Looks good.
    expect: { outcome: pass }
  - expect:
      holds:
        - 'data(".se/state.json").total_phases == 4 and data(".se/state.json").mine == 1'
