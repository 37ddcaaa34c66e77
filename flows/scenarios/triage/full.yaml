version: 1
flow: triage
description: One fire starts full.
steps:
  - fire: full
    expect: { path: [triage.full, full.clarify] }
