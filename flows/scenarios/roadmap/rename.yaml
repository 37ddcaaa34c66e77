version: 1
description: Showing and renaming need no approval.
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
steps:
  - write:
      .se/roadmap.md: |
        ### Phase 1: Harbours
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 2: Tides
        **Goal:** Tides works end to end.
        **Status:** pending
        ### Phase 3: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
  - stop: {}
    expect: { outcome: pass }
