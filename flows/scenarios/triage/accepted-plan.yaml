version: 1
flow: triage
description: A plan that the person accepts in plan mode needs no choice of flow, and no second approval.
steps:
  - accept_plan: "# Tides\n- [ ] parse\n"
    expect: { path: [triage.plan, plan.work] }
