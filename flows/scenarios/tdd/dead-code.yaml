version: 1
flow: tdd
description: Styles and CI files wait for no test, and dead code goes with its test after one waiver.
params: { commit: false }
files: { calc.go: add, old.go: old, calc_test.go: TestAdd, old_test.go: TestOld }
tests: { passed: [TestAdd, TestOld] }
steps:
  - write: { web/site.css: "a {}", .github/workflows/ci.yml: "on: push" }
    expect: { state: red, refused: false }
  - write: { old_test.go: null }
  - tests: { passed: [TestAdd] }
    fire: refactor
  - write: { old.go: null }
    expect: { state: refactor, refused: false }
  - stop: {}
    expect: { refused: true, says: waive }
  - prompt: waive
  - stop: {}
    expect: { outcome: pass, notifies: "Waived: TestOld" }
