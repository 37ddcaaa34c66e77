version: 1
description: A few actions in a few files suggest a direct change.
flow: diagnose
params: { focus: security }
files:
  .se/roadmap.md: |
    ### Phase 1: Ports
    **Goal:** Ports works end to end.
    **Status:** done
steps:
  - write:
      .se/diagnose.json: '{"priority_actions": ["a.go:1", "b.go:2"], "security": {"status": "warn", "findings": []}}'
  - stop: {}
    expect: { outcome: pass, notifies: a direct change }
