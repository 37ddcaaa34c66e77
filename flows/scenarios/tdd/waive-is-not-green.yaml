version: 1
flow: tdd
description: The person can excuse a missing red, but a failing test still fails.
params: { commit: false }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - approve: waive
  - stop: {}
    expect: { refused: true, says: "These must pass: TestSub" }
