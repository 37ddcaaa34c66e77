version: 1
flow: triage
description: A direct change may turn out to need a plan.
steps:
  - fire: direct
  - fire: plan
    expect: { path: [triage.plan, plan.draft], says: set them aside }
