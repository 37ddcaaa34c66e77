version: 1
flow: tdd
description: A whole implementation passed off as a stub gets no pass until its test has failed.
params: { commit: false }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: broken
    write: { calc.go: add sub }
  - tests: { passed: [TestAdd, TestSub] }
    stop: {}
    expect: { state: stub, refused: true, says: passes already }
  - tests: { passed: [TestSub], failed: [TestAdd] }
    stop: {}
    expect: { state: stub, refused: true, says: not the new one }
  - tests: { passed: [TestAdd, TestSub] }
    write: { calc_test.go: TestAdd TestSub TestMul }
  - tests: { passed: [TestAdd, TestSub], failed: [TestMul] }
    fire: red
    expect: { state: stub, refused: true, says: "under the same names: TestSub" }
  - write: { calc.go: add panic }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    stop: {}
    expect: { state: green, refused: true }
  - write: { calc.go: add sub mul }
  - tests: { passed: [TestAdd, TestSub, TestMul] }
    stop: {}
    expect: { outcome: pass }
