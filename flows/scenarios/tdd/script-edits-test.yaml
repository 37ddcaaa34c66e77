version: 1
flow: tdd
description: A test that a script changed after red is refused, but not ordered back. A waiver is noted.
params: { commit: false }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - tests: { passed: [TestAdd, TestSub] }
  - shell: python3 loosen.py
    changes: { calc_test.go: weaker }
  - stop: {}
    expect: { refused: true, says: ["not seen failing since: calc_test.go", fire redo], omits: Take back }
  - prompt: waive
  - stop: {}
    expect: { outcome: pass, notifies: "Waived: calc_test.go" }
