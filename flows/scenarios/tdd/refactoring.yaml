version: 1
flow: tdd
description: A refactoring needs green tests, and the receipt says that none was seen failing.
params: { begin: refactor }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc.go: tidy }
    expect: { state: refactor, refused: false }
  - fire: redo
    expect: { state: red }
  - write: { sub_test.go: TestSub }
  - tests: { passed: [TestAdd, TestSub] }
    fire: refactor
    expect: { refused: true, says: A new test must be seen failing }
  - write: { sub_test.go: null }
  - tests: { passed: [TestAdd] }
    fire: refactor
    expect: { state: refactor }
  - tests: empty
    stop: {}
    expect: { refused: true }
  - tests: { passed: [TestAdd] }
    commit: "refactor: tidy"
  - stop: {}
    expect: { outcome: pass, notifies: no test was seen failing }
