version: 1
flow: tdd
description: A refactoring that was pushed as a feature is partial.
params: { begin: refactor }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc.go: sum }
  - commit: { subject: "feat: sum", pushed: true }
  - stop: {}
    expect: { outcome: partial, notifies: no test seen failing }
