version: 1
flow: one-step
description: The risks are a list that a plan can take over, and an earlier one does not count.
params: { step: risks }
files: { .se/risks.md: "risk_gates: []\n" }
steps:
  - stop: {}
    expect: { refused: true }
  - write: { .se/risks.md: "risk_gates: some\n" }
  - stop: {}
    expect: { refused: true }
  - write: { .se/risks.md: "risk_gates:\n  - { kind: schema-migration, reason: Drops a column, confirmation: Drop it }\n" }
  - stop: {}
    expect: { outcome: pass, files: { .se/.gitignore: null } }
