version: 1
flow: tdd
description: A formatter may rewrite the tests in a refactoring, and so mend a check.
params: { commit: false, checks: [lint], begin: refactor }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
commands: { lint: 1 }
steps:
  - write: { calc.go: sum }
  - stop: {}
    agent: executor
    expect: { state: refactor, refused: true, says: The check "lint" fails }
  - commands: { lint: 0 }
    shell: make format
    changes: { calc.go: " sum", calc_test.go: " TestAdd" }
  - stop: {}
    agent: executor
    expect: { outcome: pass, notifies: Done as a refactoring, vars: { refactoring: true } }
