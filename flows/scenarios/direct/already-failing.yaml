version: 1
flow: direct
description: An old failure may stay, but not be deleted unless the person agrees.
params: { commit: false }
tests: { passed: [TestAdd], failed: [TestOld, TestOlder] }
steps:
  - write: { calc_test.go: fewer }
  - tests: { passed: [TestAdd], failed: [TestOlder] }
    stop: {}
    expect: { refused: true, says: "gone: TestOld" }
  - prompt: waive
  - stop: {}
    expect: { outcome: pass, notifies: "Waived: TestOld" }
