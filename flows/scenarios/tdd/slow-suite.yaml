version: 1
flow: tdd
description: With a named test, the suite runs only at the start and the end.
params: { commit: false }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - tests: { status: pending, named: { TestSub: { failed: [TestSub] }, TestNone: empty } }
    write: { calc_test.go: TestAdd TestSub }
  - fire: red test=TestNone
    expect: { state: red, refused: true }
  - fire: red test=TestSub
    expect: { state: green }
  - write: { calc.go: add sub }
  - tests: { status: pending, named: { TestSub: { passed: [TestSub] } } }
    shell: go test -run TestSub
    expect: { state: refactor }
  - write: { calc_test.go: TestAdd TestSub TestMul }
    expect: { state: red, refused: false }
  - tests: { status: pending, named: { TestMul: { failed: [TestMul] } } }
    fire: red test=TestMul
  - write: { calc.go: sub mul }
  - tests: { passed: [TestSub, TestMul], failed: [TestAdd] }
    stop: {}
    expect: { refused: true, says: "These must pass: TestAdd" }
