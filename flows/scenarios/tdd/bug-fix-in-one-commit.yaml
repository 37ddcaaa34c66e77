version: 1
flow: tdd
description: A fix commit needs its test commit, even when nobody called it a bug.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - tests: { passed: [TestAdd, TestSub] }
    commit: "fix: keep the sign"
  - stop: {}
    expect: { refused: true, says: takes two commits }
