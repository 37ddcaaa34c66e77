version: 1
flow: everyday
description: A check that the config names holds the stop until it passes.
config:
  params: { everyday: { checks: [lint] } }
tests: { passed: [TestAdd] }
steps:
  - write: { calc.go: add }
  - commands: { lint: { code: 1, tail: unused import } }
    stop: {}
    expect: { refused: true, says: 'The check "lint" fails' }
  - write: { calc.go: tidy }
  - commands: { lint: 0 }
    stop: {}
    expect: { outcome: pass }
