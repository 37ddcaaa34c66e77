version: 1
flow: one-step
description: Clarifying writes nothing, and ends when the person agrees with the summary.
steps:
  - write: { .se/specs/tides.md: early }
    expect: { refused: true }
  - stop: {}
    expect: { refused: false }
  - prompt: "yes"
    expect: { outcome: pass }
