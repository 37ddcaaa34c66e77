version: 1
flow: tdd
description: Hooks alone carry two cycles to the end.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc.go: add sub }
    expect: { state: red, refused: true, says: No test is failing }
  - shell: echo sub >> calc.go
    expect: { refused: true }
  - write: { README.md: notes }
    expect: { refused: false }
  - stop: {}
    expect: { refused: true, says: No test has been seen failing }
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - stop: {}
    expect: { refused: true, says: "These must pass: TestSub" }
  - tests: { passed: [TestAdd, TestSub] }
    shell: echo TestMul >> calc_test.go; echo mul >> calc.go
    expect: { state: green, refused: true, says: Change the test by itself }
  - write: { calc_test.go: TestAdd TestSub TestMul }
    expect: { state: red, refused: false }
  - tests: { passed: [TestAdd, TestSub], failed: [TestMul] }
    shell: go test ./...
    expect: { state: green }
  - write: { calc.go: add sub mul }
  - tests: { passed: [TestAdd, TestSub, TestMul] }
    shell: go test ./...
    expect: { state: refactor }
  - write: { calc.go: tidy }
  - stop: {}
    expect: { refused: true, says: Commit your work }
  - commit: "feat!: subtract"
  - write: { ci.yml: x }
  - commit: "ci: run the tests"
  - write: { calc.go: tidier }
  - commit: "feat(API): multiply"
  - stop: {}
    expect: { outcome: pass, vars: { cycles: 2 } }
