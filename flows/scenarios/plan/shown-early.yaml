version: 1
description: A plan that lacks files costs the agent one stop, and no more.
flow: plan
steps:
  - write: { .plan/overview.md: "## Phases\n- [ ] load: Read → pending\n" }
  - stop: {}
    expect: { refused: true, says: .plan/phases/load/spec.md is missing }
  - stop: {}
    expect: { state: draft, refused: false }
