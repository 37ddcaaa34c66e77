version: 1
flow: tdd
description: An older test that is skipped or deleted holds the run until the person waives it.
params: { commit: false }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestSub }
  - tests: { failed: [TestSub] }
    write: { calc.go: sub }
  - tests: { passed: [TestSub] }
    stop: {}
    expect: { refused: true, says: "skipped or gone: TestAdd" }
  - tests: { passed: [TestSub], skipped: [TestAdd] }
    stop: {}
    expect: { refused: true, says: "skipped or gone: TestAdd" }
  - fire: waive
    expect: { refused: true }
  - prompt: waive
  - stop: {}
    expect: { outcome: pass, vars: { waived: true } }
