version: 1
flow: direct
description: Every check must pass, and the first that fails is named.
params: { commit: false, checks: [lint, types] }
tests: { passed: [TestAdd] }
steps:
  - write: { calc.go: add }
  - commands: { lint: 0, types: 1 }
    stop: {}
    expect: { refused: true, says: 'The check "types" fails' }
  - write: { calc.go: typed }
  - commands: { lint: 0, types: 0 }
    stop: {}
    expect: { outcome: pass }
