version: 1
flow: tdd
description: A destructive command is refused even when its write ends red.
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - write: { calc_test.go: TestAdd TestSub }
  - tests: { passed: [TestAdd], failed: [TestSub] }
    shell: rm -rf src node_modules
    expect: { refused: true, says: rm -rf src node_modules }
