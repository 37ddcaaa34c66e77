version: 1
flow: direct
description: A bug fix may take two commits, and nothing may take more.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - commit: "test: reproduce the wrong sign"
  - write: { calc.go: add sub }
  - commit: "fix: keep the sign"
  - stop: {}
    expect: { outcome: pass }
