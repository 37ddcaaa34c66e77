version: 1
flow: tdd
description: With no test to run there is no pass, even when the person waives.
params: { commit: false }
tests: no_runner
expect: { says: No test runner was found yet }
steps:
  - stop: {}
    expect: { refused: true }
  - prompt: waive
  - write: { calc.sh: add }
  - stop: {}
    expect: { outcome: partial, notifies: nothing proves }
