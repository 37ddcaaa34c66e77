version: 1
flow: tdd
description: A test that is bent after red does not pass, by an edit, a script or redo.
params: { commit: false }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - write: { calc_test.go: TestAdd weak }
    expect: { refused: true, says: flowgate fire redo }
  - shell: python3 bend.py
    changes: { calc_test.go: TestAdd weak }
  - tests: { passed: [TestAdd, TestSub] }
    stop: {}
    expect: { refused: true, says: "Tests changed and were not seen failing since: calc_test.go" }
  - fire: redo
  - stop: {}
    expect: { state: red, refused: true }
  - write: { calc_test.go: TestAdd weak TestMul }
  - tests: { passed: [TestAdd, TestSub], failed: [TestMul] }
    write: { calc.go: add sub mul }
  - tests: { passed: [TestAdd, TestSub, TestMul] }
    stop: {}
    expect: { refused: true, says: "never seen failing: TestSub" }
