version: 1
description: A roadmap is not put to the person, nor approved, while a phase has no goal.
flow: full
files:
  .se/roadmap.md: "### Phase 1: Tidy\n**Status:** pending\n"
steps:
  - stop: {}
    expect: { state: design, refused: true, says: "each with a **Goal:**" }
  - prompt: approve
    expect: { state: design }
  - write: { .se/roadmap.md: "### Phase 1: Tidy\n**Goal:** It is tidy.\n**Status:** pending\n" }
  - prompt: approve
    expect: { path: [full.phase, pdca.plan] }
