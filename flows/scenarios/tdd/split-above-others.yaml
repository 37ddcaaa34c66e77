version: 1
flow: tdd
description: The advice to split leaves an earlier commit of a teammate alone.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - others: { files: { a.go: a }, commits: [{ subject: "test: theirs", sha: aaaaaaaaaa }] }
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    write: { calc.go: add sub }
    expect: { state: green, refused: false }
  - tests: { passed: [TestAdd, TestSub] }
  - commits: [{ subject: "fix: sub", sha: bbbbbbbbbb }]
    stop: {}
    expect: { refused: true, says: git reset --soft, omits: aaaaaaa }
