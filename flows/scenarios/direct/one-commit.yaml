version: 1
flow: direct
description: A small change needs green tests and its commit.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - stop: {}
    expect: { state: work, refused: false }
  - write: { calc.go: wrong }
  - tests: { failed: [TestAdd] }
    stop: {}
    expect: { refused: true, says: "Mend what fails: TestAdd" }
  - tests: broken
    stop: {}
    expect: { refused: true, says: worse than before }
  - write: { calc.go: right }
  - tests: { passed: [TestAdd] }
    stop: {}
    expect: { refused: true, says: "Commit your work: calc.go" }
  - commit: Reword the error
  - stop: {}
    expect: { outcome: pass }
