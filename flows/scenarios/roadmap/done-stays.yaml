version: 1
description: A done phase is never removed, moved, renumbered or made up, even with approval.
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
        ### Phase 1: Tides
        **Goal:** Tides works end to end.
        **Status:** pending
        ### Phase 2: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
  - stop: {}
    expect: { state: edit, refused: true, says: A done phase is never }
  - prompt: approve
    expect: { state: edit, refused: true, says: A done phase is never }
  - write:
      .se/roadmap.md: |
        ### Phase 1: Tides
        **Goal:** Tides works end to end.
        **Status:** pending
        ### Phase 2: Ports
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 3: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
  - stop: {}
    expect: { state: edit, refused: true, says: A done phase is never }
  - write:
      .se/roadmap.md: |
        ### Phase 1: Tides
        **Goal:** Tides works end to end.
        **Status:** done
        ### Phase 2: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
  - stop: {}
    expect: { state: edit, refused: true, says: A done phase is never }
  - write:
      .se/roadmap.md: |
        ### Phase 1: Ports
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 2: Tides
        **Goal:** Tides works end to end.
        **Status:** done
        ### Phase 3: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
  - stop: {}
    expect: { state: edit, refused: true, says: A done phase is never }
  - write:
      .se/roadmap.md: nothing
  - stop: {}
    expect: { refused: true }
