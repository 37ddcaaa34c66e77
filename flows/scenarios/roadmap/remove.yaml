version: 1
description: Later phases are renumbered, and the files of a removed one are archived.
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
  .se/phases/phase-2/plan.md: tides
steps:
  - write:
      .se/roadmap.md: |
        ### Phase 1: Ports
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 3: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
  - stop: {}
    expect: { refused: true, says: Number the phases 1 to 2 }
  - write:
      .se/roadmap.md: |
        ### Phase 1: Ports
        **Goal:** Ports works end to end.
        **Status:** done
        ### Phase 2: Charts
        **Goal:** Charts works end to end.
        **Status:** pending
  - stop: {}
    expect: { notifies: ["remove 2: Tides", "move 3 to 2: Charts"] }
  - prompt: approve
    expect: { outcome: pass, ran: archive/ }
