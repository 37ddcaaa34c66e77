version: 1
flow: tdd
description: The person's edits and a teammate's commits cause no refusal, and are in no order.
files: { calc.go: add, calc_test.go: "package calc\nfunc TestAdd(t *testing.T) { add() }\n" }
tests: { passed: [TestAdd] }
steps:
  - others: { files: { mine.go: draft, calc.go: add mine } }
  - write: { calc_test.go: "package calc\nfunc TestAdd(t *testing.T) { add() }\nfunc TestSub(t *testing.T) { sub() }\n" }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - tests: { passed: [TestAdd, TestSub] }
  - others:
      files: { parse.go: parse, parse_test.go: "func TestParse(t *testing.T) {}" }
      commits: [{ subject: "fix: theirs", files: [parse.go] }, { subject: WIP, files: [parse_test.go] }]
    tests: { passed: [TestAdd, TestSub, TestParse] }
    stop: {}
    expect: { refused: true, says: ["Commit your work: calc.go, calc_test.go.", Stage only your own lines of calc.go], omits: [mine.go, parse] }
  - commit: { subject: "feat: sub", files: [calc.go, calc_test.go] }
  - stop: {}
    expect: { outcome: pass, notifies: "pass. 2 files" }
