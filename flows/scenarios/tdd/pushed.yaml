version: 1
flow: tdd
description: A pushed commit is not reworded.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - tests: { passed: [TestAdd, TestSub] }
  - commit: { subject: Add Sub, pushed: true }
  - stop: {}
    expect: { outcome: pass, notifies: "too late to reword: Add Sub" }
