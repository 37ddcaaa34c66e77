version: 1
flow: tdd
description: A test that does not compile is not red, but its stub is allowed.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: broken
    fire: red
    expect: { state: red, refused: true, says: does not compile }
  - write: { calc.go: add stub }
    expect: { state: stub, refused: false }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green }
  - tests: { passed: [TestAdd, TestSub] }
    commit: "Add Sub"
  - stop: {}
    expect: { refused: true, says: 'Reword "Add Sub"' }
