version: 1
flow: tdd
description: Inside another flow, the commit of the green code ends the task.
params: { ends: commit, test_commit: true, task: Subtract }
expect: { says: ["Task: Subtract", Commit the failing test by itself] }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - tests: { passed: [TestAdd, TestSub] }
    commit: { subject: "test(calc): subtract", files: [calc_test.go] }
    expect: { status: active }
  - commit: "feat(calc): subtract"
    expect: { outcome: pass }
