version: 1
flow: direct
description: Two commits are not a direct change.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc.go: one }
  - commit: "feat: one"
  - write: { calc.go: two }
  - commit: "feat: two"
  - stop: {}
    expect: { refused: true, says: there are 2 }
