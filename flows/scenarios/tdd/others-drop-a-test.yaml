version: 1
flow: tdd
description: A test that a teammate removed is noted, and not asked back.
params: { commit: false }
files: { calc.go: add, calc_test.go: TestAdd, old_test.go: TestOld }
tests: { passed: [TestAdd, TestOld] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd, TestOld], failed: [TestSub] }
    write: { calc.go: add sub }
  - others: { files: { old_test.go: null }, commits: [{ subject: Drop it, files: [old_test.go] }] }
    tests: { passed: [TestAdd, TestSub] }
    stop: {}
    expect: { outcome: pass, notifies: "since others changed the tests: TestOld" }
