version: 1
description: With no phase named and no roadmap, one that is planned and not finished is taken up.
flow: pdca
files:
  .se/phases/phase-anchor/plan.md: planned
  .se/phases/phase-anchor/summary.md: finished
  .se/phases/phase-tides/plan.md: planned
expect: { says: Plan phase tides }
steps: []
