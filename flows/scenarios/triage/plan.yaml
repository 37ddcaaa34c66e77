version: 1
flow: triage
description: Long work goes to a plan.
steps:
  - fire: plan
    expect: { path: [triage.plan, plan.draft] }
