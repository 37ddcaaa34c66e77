version: 1
flow: tdd
description: An older test that passes alone, and in a second whole run, is a note.
params: { commit: false }
files: { calc.go: add, calc_test.go: "package calc\nfunc TestAdd(t *testing.T) { add() }\n" }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: "package calc\nfunc TestAdd(t *testing.T) { add() }\nfunc TestSub(t *testing.T) { sub() }\n" }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - tests: { passed: [TestAdd, TestSub] }
  - tests: { passed: [TestSub], failed: [TestAdd], named: { TestAdd: passed } }
    stop: {}
    expect: { refused: true, says: "must pass: TestAdd" }
  - write: { calc.go: add and sub }
  - tests: { passed: [TestSub], failed: [TestAdd], named: { TestAdd: passed }, again: { passed: [TestAdd, TestSub] } }
    stop: {}
    expect: { outcome: pass, notifies: "Flaky: TestAdd", omits: Failing }
