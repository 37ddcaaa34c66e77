version: 1
flow: tdd
description: Only new failures count.
params: { commit: false }
tests: { passed: [TestAdd], failed: [TestOld] }
steps:
  - write: { calc.go: sub }
    expect: { refused: true, says: Only tests that failed before }
  - write: { calc_test.go: TestSub }
  - tests: { passed: [TestAdd], failed: [TestOld, TestSub] }
    write: { calc.go: sub }
    expect: { state: green }
  - tests: { passed: [TestSub], failed: [TestAdd, TestOld] }
    stop: {}
    expect: { refused: true, says: "These must pass: TestAdd" }
  - tests: { passed: [TestAdd, TestSub], failed: [TestOld] }
    stop: {}
    expect: { outcome: pass }
