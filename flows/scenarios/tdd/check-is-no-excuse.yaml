version: 1
flow: tdd
description: A failing check lets no test be added or dropped without a red, and a passing one lets none be edited.
params: { commit: false, checks: [lint] }
config: { stop_limit: 10 }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
commands: { lint: 1 }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
  - tests: { passed: [TestAdd, TestSub] }
    shell: go test ./...
  - stop: {}
    expect: { state: refactor, refused: true, says: The check "lint" fails }
  - tests: { passed: [TestSub] }
    shell: python3 drop.py
    changes: { calc_test.go: TestSub }
    expect: { state: refactor, omits: needs no red }
  - tests: { passed: [TestAdd, TestSub, TestMul] }
    shell: python3 add.py
    changes: { calc_test.go: TestAdd TestSub TestMul }
    expect: { state: refactor, omits: needs no red }
  - commands: { lint: 0 }
    stop: {}
    expect: { refused: true, says: "not seen failing since: calc_test.go" }
  - tests: { passed: [TestAdd, TestSub] }
    write: { calc_test.go: TestAdd TestSub tidy }
    expect: { state: green, says: needs no red }
  - write: { calc_test.go: TestAdd TestSub weak }
    expect: { state: red, omits: needs no red }
  - stop: {}
    expect: { refused: true, says: passes already }
