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
  - write: { calc_test.go: TestAdd TestSub TestMul }
  - tests: { passed: [TestAdd, TestSub], failed: [TestMul] }
    write: { calc.go: add sub mul }
    expect: { state: green, says: "Never seen failing: TestSub" }
  - tests: { passed: [TestAdd, TestSub, TestMul] }
    stop: {}
    expect: { refused: true, says: "never seen failing: TestSub" }
  # Neither code that does not compile nor another test's failure is proof.
  - write: { calc.go: garbage }
  - tests: broken
    shell: go test ./...
  - tests: { passed: [TestSub, TestMul], failed: [TestAdd] }
    shell: go test ./...
    expect: { vars: { tests.owed: [TestSub] } }
  - write: { calc.go: add wrong mul }
  - tests: { passed: [TestAdd, TestMul], failed: [TestSub] }
    shell: go test ./...
    expect: { vars: { tests.owed: [] } }
  - write: { calc.go: add sub mul }
  - tests: { passed: [TestAdd, TestSub, TestMul] }
    stop: {}
    expect: { outcome: pass }
