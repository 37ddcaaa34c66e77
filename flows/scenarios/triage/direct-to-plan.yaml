version: 1
flow: triage
description: A direct change may turn out to need a plan, and the person may disagree.
steps:
  - fire: direct
  - fire: plan
    expect: { path: [triage.plan, plan.draft] }
  - prompt: go direct
    expect: { path: [triage.direct, direct.work] }
