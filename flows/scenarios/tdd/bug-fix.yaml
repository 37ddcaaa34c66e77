version: 1
flow: tdd
description: A bug fix is a test commit and then a fix, and an executor ends it as a stop does.
params: { bug: true }
expect: { says: Commit the failing test by itself }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - fire: refactor
    expect: { refused: true }
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    commit: "test: reproduce the wrong sign"
  - write: { calc.go: add sub }
  - shell: git commit --no-verify -am "fix sign"
    expect: { refused: true }
  - tests: { passed: [TestAdd, TestSub] }
    stop: {}
    agent: executor
    expect: { refused: true, says: Commit your work }
  - commit: "fix(calc): keep the sign"
  - stop: {}
    agent: researcher
    expect: { status: active }
  - stop: {}
    agent: executor
    expect: { outcome: pass }
