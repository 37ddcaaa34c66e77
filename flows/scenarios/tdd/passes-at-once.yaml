version: 1
flow: tdd
description: A test of what already works is proved by breaking the code.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd, TestSub] }
    stop: {}
    expect: { state: red, refused: true, says: passes already }
  - fire: stub
  - write: { calc.go: wrong }
  - tests: { failed: [TestAdd, TestSub] }
    shell: go test ./...
    expect: { state: green }
  - write: { calc.go: add }
  - tests: { passed: [TestAdd, TestSub] }
    commit: "test: cover Sub"
  - stop: {}
    expect: { outcome: pass }
