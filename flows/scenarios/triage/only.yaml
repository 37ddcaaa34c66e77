version: 1
flow: triage
description: A step that is asked for alone ends the run when it is done.
steps:
  - fire: only step=risks
    expect: { path: [triage.only, one-step.risks] }
  - write: { .se/risks.md: "risk_gates: []\n" }
  - stop: {}
    expect: { outcome: pass }
