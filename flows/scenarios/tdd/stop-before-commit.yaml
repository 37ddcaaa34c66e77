version: 1
flow: tdd
description: Stops alone lead through green and refactor.
tests: empty
steps:
  - write: { calc_test.go: TestSub }
  - tests: broken
    write: { calc.go: stub }
  - tests: { failed: [TestSub] }
    stop: {}
    expect: { state: green, refused: true }
  - write: { calc.go: sub }
  - tests: { passed: [TestSub] }
    stop: {}
    expect: { state: refactor, refused: true, says: Commit your work }
  - commit: "feat: subtract"
  - stop: {}
    expect: { outcome: pass }
