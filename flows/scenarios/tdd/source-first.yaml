version: 1
flow: tdd
description: Source that a script changed ahead of its test is noted. The agent's own edit has to go back.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - shell: python3 generate.py
    changes: { calc.go: add sub, table.go: rows }
  - write: { calc.go: add sub mul }
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    stop: {}
    expect: { state: red, refused: true, says: "Source changed before a test was seen failing: calc.go.", omits: [table.go, stash] }
  - fire: stub
    expect: { refused: true }
  - write: { calc.go: add }
    expect: { state: red, refused: false }
  - stop: {}
    expect: { state: green, refused: true }
  - write: { calc.go: add sub }
  - tests: { passed: [TestAdd, TestSub] }
    commit: { subject: "feat: sub", files: [calc.go, calc_test.go] }
  - stop: {}
    expect: { outcome: pass, notifies: ["before a test was seen failing: table.go", "not committed: table.go"] }
