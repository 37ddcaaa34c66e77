version: 1
flow: tdd
description: A fix that follows a feature needs only its own test commit.
tests: empty
steps:
  - write: { calc_test.go: TestSub }
  - tests: { failed: [TestSub] }
    write: { calc.go: sub }
  - tests: { passed: [TestSub] }
    commit: "feat: subtract"
  - write: { calc_test.go: TestSub TestSign }
  - tests: { passed: [TestSub], failed: [TestSign] }
    commit: "test: reproduce the wrong sign"
  - write: { calc.go: signed sub }
  - tests: { passed: [TestSub, TestSign] }
    commit: "fix: keep the sign"
  - stop: {}
    expect: { outcome: pass }
