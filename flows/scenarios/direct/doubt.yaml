version: 1
flow: direct
description: A failure that may be the person's costs one stop, and is no pass.
params: { commit: false }
files: { calc.go: add, parse.go: parse }
tests: { passed: [TestAdd, TestParse] }
steps:
  - write: { calc.go: sum }
  - others: { files: { parse.go: half done } }
    tests: { passed: [TestAdd], failed: [TestParse] }
    stop: {}
    expect: { refused: true, says: "This may not be your doing, since others changed parse.go" }
  - stop: {}
    expect: { outcome: partial, notifies: "perhaps not because of this work: TestParse" }
