version: 1
flow: tdd
description: A feature does not pass as a refactoring.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - fire: refactor
  - write: { calc.go: add sub }
  - commit: "feat: subtract"
  - stop: {}
    expect: { refused: true, says: needs a test that failed first }
