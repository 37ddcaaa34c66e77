version: 1
flow: tdd
description: What a check finds in a test is mended with no new red, and the receipt names the file.
params: { commit: false, checks: [lint] }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
commands: { lint: 1 }
expect: { says: "`flowgate fire stub" }
steps:
  - write: { calc_test.go: TestAdd TestSub unused }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub unused }
  - tests: { passed: [TestAdd, TestSub] }
    write: { calc_test.go: TestAdd TestSub }
    expect: { state: green, refused: false, says: needs no red }
  - write: { calc.go: add sub }
    expect: { refused: false }
  - commands: { lint: 0 }
    stop: {}
    expect: { outcome: pass, notifies: "Edited while a check failed, and not seen failing since: calc_test.go" }
