version: 1
flow: tdd
description: An executor too can end work that the person waived and no test can check.
params: { commit: false }
tests: empty
steps:
  - approve: waive
  - write: { calc.sh: add }
  - stop: {}
    agent: executor
    expect: { outcome: partial }
