version: 1
flow: tdd
description: A wrong test is mended and fails again.
params: { commit: false }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - fire: redo
    expect: { state: red, says: Mend the test }
  - write: { calc_test.go: TestAdd TestSub mended }
  - write: { calc.go: add sub right }
    expect: { state: green }
  - tests: { passed: [TestAdd, TestSub] }
    stop: {}
    expect: { outcome: pass, notifies: "Reopened after its code was written: TestSub" }
