version: 1
flow: tdd
description: A fix under a teammate's commit is not split, so the run is partial.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - tests: { passed: [TestAdd, TestSub] }
  - commit: "fix: sub"
  - others: { files: { a.go: a }, commits: ["feat: theirs"] }
    stop: {}
    expect: { outcome: partial, notifies: too late to split, omits: git reset }
