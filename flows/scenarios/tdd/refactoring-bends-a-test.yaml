version: 1
flow: tdd
description: A refactoring that breaks a test, and then changes the test, is partial.
params: { begin: refactor, commit: false }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc.go: wrong }
  - tests: { failed: [TestAdd] }
    stop: {}
    expect: { refused: true }
  - write: { calc_test.go: TestAdd weak }
  - tests: { passed: [TestAdd] }
    stop: {}
    expect: { outcome: partial }
