version: 1
description: A behavior is green only once the checks pass, and with its test as it was seen.
flow: speckit-cycle
params: { commit: false, checks: [lint] }
files:
  calc.py: old
  tdd/test-list.md: |
    | id | behavior | traces | kind | state | test |
    |-|-|-|-|-|-|
    | U1 | adds | FR-1 | example | PENDING | `tests/a.py::test_a` |
tests: { failed: ["tests/a.py::test_a"] }
steps:
  - write: { tests/a.py: "def test_a():\n  assert add(1, 1) == 2\n" }
  - write: { calc.py: right }
  - files: { tests/a.py: "def test_a():\n  assert True\n" }
    tests: { passed: ["tests/a.py::test_a"] }
    stop: {}
    expect: { state: green, refused: true, says: were not seen failing since }
  - files: { tests/a.py: "def test_a():\n  assert add(1, 1) == 2\n" }
    commands: { lint: 1 }
    fire: check
    expect: { state: green, refused: true, says: The check "lint" fails }
  - write: { calc.py: right and tidy }
  - commands: { lint: 0 }
    fire: check
    expect: { state: refactor }
  - stop: {}
    expect: { outcome: pass }
