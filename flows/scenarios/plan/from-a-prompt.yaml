version: 1
description: A "continue" that starts the flow takes up a begun plan, and is not asked for again.
flow: everyday
files:
  .plan/overview.md: "## Phases\n- [x] load: Read → complete\n- [ ] query: Next tide → pending\n"
  .plan/phases/load/checklist.md: "- [x] parse\n"
  .plan/phases/query/spec.md: Tides wrap at midnight.
  .plan/phases/query/checklist.md: "- [ ] search\n"
steps:
  - prompt: continue
    expect: { path: [everyday.plan, plan.work], vars: { plan.phase: query } }
