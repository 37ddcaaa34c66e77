version: 1
flow: tdd
description: A refactoring needs green tests that stay as they are.
params: { begin: refactor }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc.go: tidy }
    expect: { state: refactor, refused: false }
  - write: { calc_test.go: weak }
    expect: { refused: true, says: leaves the tests as they are }
  - fire: redo
    expect: { state: red }
  - fire: refactor
    expect: { state: refactor }
  - tests: empty
    stop: {}
    expect: { refused: true }
  - tests: { passed: [TestAdd] }
    commit: "refactor: tidy"
  - stop: {}
    expect: { outcome: pass }
