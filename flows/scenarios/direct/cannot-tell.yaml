version: 1
flow: direct
description: A suite that was broken and still is proves nothing.
params: { commit: false }
tests: broken
steps:
  - write: { calc.go: add }
  - stop: {}
    expect: { outcome: partial, notifies: "fails before any test runs, as before this work: calc.go" }
