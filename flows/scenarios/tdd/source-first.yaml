version: 1
flow: tdd
description: Source that a script wrote ahead of its test has to go back.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - shell: python3 generate.py
    changes: { calc.go: add sub }
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    stop: {}
    expect: { state: red, refused: true, says: "Source changed before a test was seen failing: calc.go" }
  - fire: stub
    expect: { refused: true }
  - shell: git restore .
    expect: { refused: false }
  - write: { calc.go: add }
    expect: { state: red, refused: false }
  - stop: {}
    expect: { state: green, refused: true }
