version: 1
flow: tdd
description: The project's checks must pass before the work ends.
params: { commit: false, checks: [lint] }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
  - tests: { passed: [TestAdd, TestSub] }
    commands: { lint: 1 }
    stop: {}
    expect: { refused: true, says: The check "lint" fails }
  - write: { calc.go: add sub tidy }
  - commands: { lint: 0 }
    stop: {}
    expect: { outcome: pass }
