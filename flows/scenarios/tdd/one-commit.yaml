version: 1
flow: tdd
description: A feature needs no commit of its test alone, and the agent is not asked for one.
expect: { omits: Commit the failing test }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, omits: Commit the failing test }
  - tests: { passed: [TestAdd, TestSub] }
    commit: "feat(calc): subtract"
  - stop: {}
    expect: { outcome: pass }
