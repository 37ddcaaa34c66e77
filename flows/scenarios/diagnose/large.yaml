version: 1
description: Actions in more than three files suggest a new phase.
flow: diagnose
params: { focus: security }
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** done
steps:
  - write:
      .se/diagnose.json: '{"priority_actions": ["a.go:1 and b.go:2", "c.go:3 and d.go:4"], "security": {"status": "warn", "findings": []}}'
  - stop: {}
    expect: { outcome: pass, notifies: a new phase }
